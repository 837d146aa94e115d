import type { Preparing } from "../../runs/preparing.ts";
import { loadCorrections } from "../facts/corrections.ts";
import { asRecalled, type Worded } from "./as-recalled.ts";
import { recordRecall } from "./record-recall.ts";

const MOST = 5;
const PREVAILS = "This was corrected. Any message, note or summary that says otherwise is out of date.";

/** The history and its summary stay as they were said, so while they hold a fact's old words, its new ones come too. */
export async function recallCorrections(preparing: Preparing, from: number, earlier: readonly string[]) {
  const { services, setting, history } = preparing;
  if (!setting.cascade.values.memory) return [];
  const shown = history.filter(({ position }) => position >= from);
  // An answer may say no more than "On Tuesday", so it is read with the message before it.
  const texts = [
    ...earlier,
    ...shown.map(({ content }, at) => `${shown[at - 1]?.content ?? ""}\n${content}`),
  ];
  const due = (await loadCorrections(preparing)).filter(
    ({ memory, lingersIn }) =>
      memory.status === "active" &&
      (shown.some(({ id }) => id === memory.messageId) || texts.some(lingersIn)),
  );
  const facts = [...new Map(due.map(({ memory }) => [memory.id, { memory }])).values()].slice(0, MOST);
  const added = (await asRecalled(services.db, facts, "")).map(
    ({ memory, recalled }): Worded => ({
      memory,
      recalled: {
        ...recalled,
        text: `${recalled.text} (${PREVAILS})`,
        from: undefined,
        at: memory.changedAt ?? undefined,
      },
    }),
  );
  await recordRecall(preparing, "correction", added);
  return added;
}
