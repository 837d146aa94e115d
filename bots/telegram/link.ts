import { PlatformError } from "../../server/runs/platform.ts";
import { createApi } from "./api.ts";
import { refusalIn } from "./errors.ts";
import { createFloodGate } from "./flood-gate.ts";
import { isSupergroup, messageIdOf } from "./ids.ts";

export type Link = ReturnType<typeof createLink>;

/** One token's API, with what its listener and its senders have learned of the chats. */
export function createLink(token: string, root: string | undefined) {
  const api = createApi(token, root);
  const gate = createFloodGate();
  const moved = new Map<number, number>();
  const newest = new Map<number, number>();
  const currentId = (chatId: number) => moved.get(chatId) ?? chatId;
  // All chats but supergroups draw their messages' numbers from one sequence.
  const sequenceOf = (chatId: number) => (isSupergroup(chatId) ? chatId : 0);

  /** Makes a request about a chat, and follows a group that became a supergroup before Troupe heard of it. */
  async function about<Result>(
    chatId: number,
    request: (chatId: number) => Promise<Result>,
  ): Promise<Result> {
    const current = currentId(chatId);
    try {
      return await request(current);
    } catch (error) {
      if (error instanceof PlatformError && error.retryAfterMs) gate.hold(current, error.retryAfterMs);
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
      return messageIdOf(api.botId, chat.id, message_id);
    },
    newestIn(chatId: number) {
      const current = currentId(chatId);
      const number = newest.get(sequenceOf(current));
      return number === undefined ? undefined : messageIdOf(api.botId, current, number);
    },
  };
}
