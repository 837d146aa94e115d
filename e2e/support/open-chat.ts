import { expect } from "vitest";
import type { RouterInputs } from "../../server/trpc/router.ts";
import { readReply, type startInProcess } from "./in-process.ts";

type Troupe = Awaited<ReturnType<typeof startInProcess>>;

/** One of the owner's web chats. */
export function chatOf(t: Troupe, id: string) {
  const get = () => t.api.chat.get.query({ id });
  const read = async () => (await get()).messages;
  /** Resolves once no reply is on its way. */
  const idle = () => expect.poll(async () => (await get()).replies).toEqual([]);
  return {
    id,
    get,
    read,
    idle,
    texts: async () => (await read()).map(({ content }) => content),
    /** The input that names the shown message with this text. */
    async at(text: string) {
      const message = (await read()).findLast(({ content }) => content === text);
      if (!message) throw new Error(`No message says “${text}”.`);
      return { id, messageId: message.id };
    },
    /** Says something, and resolves with the last prompt once the model's replies have arrived. */
    async say(text: string, ...replies: string[]) {
      t.model.queue(...replies);
      await readReply(await t.send(id, text)).end;
      await idle();
      return t.model.lastRequest().prompt;
    },
  };
}

export async function openChat(t: Troupe, input: RouterInputs["chat"]["create"] = {}) {
  return chatOf(t, (await t.api.chat.create.mutate(input)).id);
}
