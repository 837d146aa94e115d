import { useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { Chat } from "./chat.ts";
import { NOT_REACHED, sendMessage } from "./send-message.ts";
import type { Outgoing } from "./use-outgoing.ts";

/** Sends messages, and tells what is coming in answer. The stored chat is the one account of that, in every tab. */
export function useReply(chat: Chat) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const [sendingIds, setSendingIds] = useState<string[]>([]);
  const [refusals, setRefusals] = useState<Record<string, string | null>>({});
  // Messages arrive in the order in which they were sent.
  const queue = useRef(Promise.resolve());

  function send(message: Outgoing) {
    setSendingIds((ids) => [...ids, message.id]);
    queue.current = queue.current.then(async () => {
      const refusal = await sendMessage(chat.id, message);
      setRefusals((known) => ({ ...known, [message.id]: refusal }));
      await queryClient.invalidateQueries(trpc.chat.get.pathFilter());
      setSendingIds((ids) => ids.filter((id) => id !== message.id));
    });
  }

  const sending = sendingIds.some((id) => !chat.messages.some(({ clientId }) => clientId === id));
  // A conversation's runs go one at a time, and a paused one lets the others pass.
  const current = chat.replies.find(({ state }) => state !== "paused");
  return {
    send,
    /** A message is on its way to the server. */
    sending,
    current,
    paused: chat.replies.filter(({ state }) => state === "paused"),
    /** The chat cannot change branches. */
    busy: sending || chat.replies.length > 0,
    /** The next message has to wait. It need not for an approval, or for a reply that comes in parts. */
    writing: sending || (current?.state === "writing" && !current.paced),
    /** Null while it is being sent, and once the server has taken it. */
    whyUnsent: ({ id }: Outgoing) =>
      sendingIds.includes(id) || refusals[id] === null ? null : (refusals[id] ?? NOT_REACHED),
  };
}
