import { eq, inArray } from "drizzle-orm";
import { summaries } from "../../../db/schema/index.ts";
import { strideOf } from "../../context/history/window.ts";
import type { BuiltContext, ContextInput } from "../../context/index.ts";
import { mergeSources, sumTokens } from "../../context/item.ts";
import { API, type Message } from "../../conversations/conversation.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { loadPins } from "./load-pins.ts";
import { loadStanding, oldestOpen, type Summary, wantsSummaries, weigh } from "./load-standing.ts";
import { anchorBefore, orderSummary } from "./order-summary.ts";
import { chooseSummary, isCrowded, planForBudget, planForWindow, type Standing } from "./plan-summaries.ts";

/** Twice as long as a provider keeps a prefix by default. */
const WARM_MS = 10 * 60_000;

const WITHOUT = {
  failed: "The summary of the older messages could not be written, so they were cut off instead.",
  waiting: "The summary of the older messages is not written yet, so they were cut off instead.",
  ready:
    "The summary of the older messages came late, and enters with the next stride. They were cut off instead.",
  withdrawn: undefined,
};

export const isCacheWarm = (history: readonly Message[]) =>
  history.some(
    ({ authorKind, sentAt }) => authorKind === "persona" && Date.now() - sentAt.getTime() < WARM_MS,
  );

function applies({ setting: { cascade, trigger, conversation, reach } }: Preparing) {
  const optedOut = reach.optedOut.ofMemory.includes(conversation.personId ?? "");
  // An API client says what the history is, and a summary would bring back what it has left out.
  return wantsSummaries(cascade) && trigger.lane === "human" && !optedOut && conversation.platform !== API;
}

/** What stands for the messages that the history has left behind: their summary, and those that are pinned. */
export async function prepareSummary(preparing: Preparing): Promise<Partial<ContextInput>> {
  const { setting, tape } = preparing;
  const { start } = strideOf(setting.trigger.position, setting.cascade.values.historySize);
  const { current, missing, from = start } = applies(preparing) ? await settle(preparing) : {};
  const pinned = await loadPins(preparing, from);
  const summary = current?.text
    ? { text: current.text, sources: { messageIds: [current.id], personIds: current.sourcePersonIds } }
    : null;

  if (summary || missing || pinned.length > 0) {
    const items = [
      ...(summary ? [{ kind: "summary", text: summary.text }] : []),
      ...pinned.map(({ text }) => ({ kind: "pinned message", text })),
    ];
    tape.record(
      { type: "recall", data: { stage: "summary", items, note: missing && WITHOUT[missing.state] } },
      mergeSources([summary?.sources, ...pinned.map(({ sources }) => sources)]),
    );
  }
  return { summary, pinned, historyFrom: from };
}

/** Orders what the window will need, and chooses so that every reply of this stride chooses the same. */
async function settle(preparing: Preparing): Promise<Partial<ReturnType<typeof chooseSummary<Summary>>>> {
  const { services, setting, history, model } = preparing;
  const { db } = services;
  let standing = await loadStanding(db, setting, history, model.vision);
  if (await orderForWindow(preparing, standing))
    standing = await loadStanding(db, setting, history, model.vision);

  const { start } = standing;
  const chosen = chooseSummary(standing, isCacheWarm(history));
  const { current } = chosen;
  const late = standing.summaries
    .filter(({ until }) => until <= start && until > (current?.until ?? 0))
    .filter(({ cause, missedStart }) => cause === "plan" && missedStart !== start)
    .map(({ id }) => id);
  if (late.length > 0)
    await db.update(summaries).set({ missedStart: start }).where(inArray(summaries.id, late));
  if (current?.missedStart === start)
    await db.update(summaries).set({ missedStart: null }).where(eq(summaries.id, current.id));
  return chosen;
}

async function orderForWindow({ services: { db }, setting }: Preparing, standing: Standing) {
  if (planForWindow(standing).length === 0) return false;
  const ends = planForWindow(standing, await oldestOpen(db, setting.conversation.id));
  for (const until of ends) {
    const anchor = await anchorBefore(db, setting, setting.trigger.id, until);
    if (anchor) await orderSummary(db, setting, anchor.id, { cause: "plan" });
  }
  return ends.length > 0;
}

/** Only a built prompt tells how much room its history has. If that is running out, a summary is ordered. */
export async function orderForBudget(preparing: Preparing, from: number, context: BuiltContext) {
  const { services, setting, history, model } = preparing;
  const { db } = services;
  const said = context.contextItems.filter(({ tag }) => tag === "DIALOGUE_MESSAGE");
  const room = context.budget.available - context.budget.used + sumTokens(said);
  if (!applies(preparing) || !isCrowded(weigh(history, model.vision), from, room)) return;
  const standing = await loadStanding(db, setting, history, model.vision);
  const until = planForBudget(standing, room, await oldestOpen(db, setting.conversation.id));
  const anchor = until && (await anchorBefore(db, setting, setting.trigger.id, until));
  if (anchor) await orderSummary(db, setting, anchor.id, { cause: "plan", room });
}
