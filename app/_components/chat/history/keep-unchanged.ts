import { replaceEqualDeep } from "@tanstack/react-query";
import type { Chat } from "../chat.ts";

type Page = Pick<Chat, "messages">;

const isPage = (data: unknown): data is Page =>
  typeof data === "object" && data !== null && "messages" in data;

/**
 * Keeps the object of each message that a new read left as it was, so that it is not rendered again. The default
 * compares by index, which each new message shifts, and takes any two dates for different.
 */
export function keepUnchanged(before: unknown, now: unknown) {
  if (!isPage(before) || !isPage(now)) return now;
  const known = new Map(before.messages.map((message) => [message.id, message]));
  const messages = now.messages.map((message) => {
    const old = known.get(message.id);
    return old && JSON.stringify(old) === JSON.stringify(message) ? old : message;
  });
  return { ...replaceEqualDeep(before, { ...now, messages: [] }), messages };
}
