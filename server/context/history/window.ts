import type { ContextInput, ContextMessage } from "../input.ts";

export const DEFAULT_HISTORY_SIZE = 80;

export interface HistoryWindow {
  /** Oldest first, with the trigger last. */
  messages: ContextMessage[];
  trigger: ContextMessage | undefined;
  /** Those that were already there when this stride began. Only they may shape the cached prefix. */
  settled: ContextMessage[];
  start: number;
  size: number;
  stride: number;
}

function measures(historySize: number | null | undefined) {
  if (!Number.isFinite(historySize ?? DEFAULT_HISTORY_SIZE)) {
    throw new RangeError(`historySize is ${historySize}. Pass a number of messages, or leave it out.`);
  }
  const size = Math.max(1, Math.floor(historySize ?? DEFAULT_HISTORY_SIZE));
  return { size, stride: Math.ceil(size / 2) };
}

/** How many of a conversation's newest messages the window can hold. */
export function messagesToLoad(historySize?: number | null): number {
  const { size, stride } = measures(historySize);
  return size + stride - 1;
}

/** Where the window starts while the newest message has this position. */
export function strideOf(newest: number, historySize?: number | null) {
  const { size, stride } = measures(historySize);
  return { start: Math.floor(Math.max(0, newest + 1 - size) / stride) * stride, size, stride };
}

/**
 * The window starts at a multiple of the stride, grows from the history size by one stride and then jumps.
 * Its start depends on positions alone, so every run in between sees the same beginning.
 */
export function historyWindow(input: ContextInput): HistoryWindow {
  const all = input.messages.map((message, index) => ({ ...message, position: message.position ?? index }));
  const trigger = input.triggerId ? all.find((message) => message.id === input.triggerId) : all.at(-1);
  if (input.triggerId && !trigger) {
    throw new RangeError(
      `The triggering message ${input.triggerId} is not among the messages. Pass it with them.`,
    );
  }

  // Replies that were posted while the trigger waited do not move the window. Between them lie messages that
  // only later runs get, and a stride may settle nothing that one of its runs has not seen.
  const newest = all
    .filter((message) => message === trigger || message.author.kind !== "persona")
    .reduce((highest, message) => Math.max(highest, message.position), 0);
  const { start: strideStart, size, stride } = strideOf(newest, input.historySize);
  const start = Math.max(strideStart, input.historyFrom ?? 0);
  const messages = all.filter((message) => message.position >= start && message !== trigger);
  if (trigger) messages.push(trigger);

  const settled =
    strideStart > 0 ? messages.filter(({ position }) => position < strideStart + size) : opening(messages);
  return { messages, trigger, settled, start, size, stride };
}

/**
 * The first stride begins with the first run, which saw up to the message that the first answer replies to.
 * Where the answer does not say, that is taken to be the one just before it.
 */
function opening(messages: readonly ContextMessage[]): ContextMessage[] {
  const firstPerson = messages.findIndex(({ author }) => author.kind === "person");
  const firstAnswer = messages.findIndex(
    ({ author }, index) => index > firstPerson && author.kind === "persona",
  );
  if (firstAnswer === -1) return [...messages];
  const before = messages.slice(0, firstAnswer);
  const answered = before.findIndex(({ id }) => id === messages[firstAnswer]?.replyTo);
  return answered === -1 ? before : before.slice(0, answered + 1);
}
