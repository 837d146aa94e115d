import { buildContext, countTokens, type LoreSettings } from "../../server/context/index.ts";
import { medianTime } from "./build-time.ts";
import { groupChat } from "./group-chat.ts";
import { largeBook, largePreset } from "./large-imports.ts";
import { STARTER } from "./personas.ts";

const PROMPTS = 400;
const ENTRIES = 1000;
const MESSAGES = 100;

/** Each call has a new message that names other entries. The first call also indexes the book's keys. */
export function medianPresetTimes(placement: LoreSettings["placement"]) {
  const chat = groupChat(MESSAGES, 1).at(-1);
  if (!chat) throw new RangeError("The chat is empty.");
  const history = chat.messages.slice(-MESSAGES).map((message, position) => ({ ...message, position }));
  const fixed = {
    persona: STARTER,
    preset: largePreset(PROMPTS),
    lorebooks: [largeBook(ENTRIES)],
    loreSettings: { placement },
    historySize: MESSAGES,
  };
  function prepare(run: number) {
    const named = Array.from({ length: ENTRIES / 25 }, (_, index) => `place${index * 25 + (run % 25)}`);
    const messages = history.map((message, index) =>
      index === MESSAGES - 1 ? { ...message, text: `${message.text} ${named.join(" ")} ${run}` } : message,
    );
    return () =>
      buildContext(
        { ...fixed, messages },
        { now: chat?.now ?? new Date(), random: Math.random, countTokens },
      );
  }

  const start = performance.now();
  const { budget, lore } = prepare(0)();
  const first = performance.now() - start;
  const fired = lore.verdicts.filter(({ key }) => key !== null).length;
  return { running: medianTime(prepare), first, tokens: budget.used, fired };
}
