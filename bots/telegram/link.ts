import { PlatformError } from "../../server/runs/platform.ts";
import type { SharedCounters } from "../../server/runs/platform-shards.ts";
import { createApi } from "./api.ts";
import { refusalIn } from "./errors.ts";
import { createFloodGate } from "./flood-gate.ts";
import { isSupergroup, messageIdOf } from "./ids.ts";

export type Link = ReturnType<typeof createLink>;

/** One token's API, with what its listener and its senders have learned of the chats. They may be in several processes. */
export function createLink(token: string, root: string | undefined, shared?: SharedCounters) {
  const api = createApi(token, root);
  const gate = createFloodGate(Date.now, shared);
  const moved = new Map<number, number>();
  const newest = new Map<number, number>();
  const currentId = (chatId: number) => moved.get(chatId) ?? chatId;
  // All chats but supergroups draw their messages' numbers from one sequence.
  const sequenceOf = (chatId: number) => (isSupergroup(chatId) ? chatId : 0);
  const keyOf = (sequence: number) => `newest:${api.botId}:${sequence}`;

  /** Makes a request about a chat, and follows a group that became a supergroup before Troupe heard of it. */
  async function about<Result>(
    chatId: number,
    request: (chatId: number) => Promise<Result>,
  ): Promise<Result> {
    const current = currentId(chatId);
    try {
      return await request(current);
    } catch (error) {
      if (error instanceof PlatformError && error.retryAfterMs) await gate.hold(current, error.retryAfterMs);
      const movedTo = refusalIn(error)?.movedTo;
      if (!movedTo || moved.has(chatId)) throw error;
      moved.set(chatId, movedTo);
      return about(chatId, request);
    }
  }

  return {
    api,
    gate,
    about,
    /** The same, for a request that counts against the flood limits. */
    write: <Result>(
      { chatId, interim }: { chatId: number; interim?: boolean },
      signal: AbortSignal,
      request: (chatId: number) => Promise<Result>,
    ) => about(chatId, (current) => gate.takeTurn(current, signal, interim).then(() => request(current))),
    currentId,
    /** Notes a message, and returns Troupe's id for it. */
    saw({ chat, message_id }: { chat: { id: number }; message_id: number }) {
      const sequence = sequenceOf(chat.id);
      newest.set(sequence, Math.max(message_id, newest.get(sequence) ?? 0));
      // One that is not noted only makes the search for a lost send begin earlier.
      shared?.raise(keyOf(sequence), message_id).catch(() => {});
      return messageIdOf(api.botId, chat.id, message_id);
    },
    async newestIn(chatId: number) {
      const current = currentId(chatId);
      const sequence = sequenceOf(current);
      const number = Math.max(newest.get(sequence) ?? 0, (await shared?.highest(keyOf(sequence))) ?? 0);
      return number > 0 ? messageIdOf(api.botId, current, number) : undefined;
    },
  };
}
