import { buildContext, countTokens } from "../../server/context/index.ts";
import { groupChat } from "./group-chat.ts";
import { STARTER } from "./personas.ts";

const WARM_UP = 50;
const SAMPLES = 200;

/**
 * The median time of `buildContext` in milliseconds. In a running chat the tokenizer has seen all but the
 * newest message before. With `unseen`, every message is new to it, as after a restart.
 */
export function medianBuildTime(size: number, { unseen }: { unseen: boolean }): number {
  const chat = groupChat(size, 1).at(-1);
  if (!chat) throw new RangeError("The size must be at least 1.");
  const history = chat.messages.slice(-size).map((message, position) => ({ ...message, position }));

  return medianTime((run) => {
    const messages = history.map((message, index) =>
      unseen || index === size - 1 ? { ...message, text: `${message.text} ${run}` } : message,
    );
    const input = { persona: STARTER, messages, historySize: size, timeZone: "Europe/Berlin" };
    return () => buildContext(input, { now: chat.now, random: Math.random, countTokens });
  });
}

/** Times what `prepare` returns for each run, and not the preparing. */
export function medianTime(prepare: (run: number) => () => unknown): number {
  const times = Array.from({ length: WARM_UP + SAMPLES }, (_, run) => {
    const work = prepare(run);
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return times.slice(WARM_UP).sort((a, b) => a - b)[SAMPLES / 2] ?? Number.NaN;
}
