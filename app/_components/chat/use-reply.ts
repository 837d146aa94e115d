import { useChat } from "@ai-sdk/react";
import { useQueryClient } from "@tanstack/react-query";
import { useCallback, useEffect, useRef, useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { Chat } from "./chat.ts";
import { toRecall } from "./recall/picks.ts";
import { explainSendFailure, replyTransport, textOf } from "./reply-transport.ts";
import type { Outgoing } from "./use-outgoing.ts";

export const RECONNECT_MS = 1500;

/**
 * The reply that is being written. `useChat` holds only that one exchange: however a stream ends, the stored chat
 * is read again and says what happened, and a run that it still calls active is followed anew.
 */
export function useReply(chat: Chat) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const refresh = useCallback(
    () => queryClient.invalidateQueries(trpc.chat.pathFilter()),
    [queryClient, trpc],
  );
  const { messages, setMessages, sendMessage, resumeStream, error } = useChat({
    id: chat.id,
    transport: replyTransport,
    throttle: 50,
    onData: ({ type }) => void (type === "data-approval" && refresh()),
  });
  const [sendingId, setSendingId] = useState<string | null>(null);
  const [following, setFollowing] = useState(false);
  const streamed = messages.findLast((message) => message.role === "assistant");

  // The run's id proves that the message is stored, and a first message has given the chat its title.
  const streamedId = streamed?.id;
  const lastFollowed = useRef<string>(undefined);
  useEffect(() => {
    if (!streamedId) return;
    lastFollowed.current = streamedId;
    void refresh();
  }, [streamedId, refresh]);

  const { activeRunId } = chat;
  useEffect(() => {
    if (!activeRunId || sendingId || following) return;
    const follow = async () => {
      lastFollowed.current = activeRunId;
      setFollowing(true);
      await resumeStream({ body: { runId: activeRunId } });
      await refresh();
      setFollowing(false);
    };
    const timer = setTimeout(follow, lastFollowed.current === activeRunId ? RECONNECT_MS : 0);
    return () => clearTimeout(timer);
  }, [activeRunId, sendingId, following, resumeStream, refresh]);

  async function send({ id, picks, text, files }: Outgoing) {
    setMessages([]);
    setSendingId(id);
    await sendMessage(
      { id, role: "user", parts: [{ type: "text", text }] },
      { body: { recall: toRecall(picks), attachments: files?.map((file) => file.id) } },
    );
    await refresh();
    setSendingId(null);
  }

  const runId = activeRunId ?? (sendingId && streamedId) ?? null;
  const ended = runId !== null && [chat.unanswered, ...chat.messages].some((it) => it?.runId === runId);
  return {
    send,
    sendingId,
    busy: activeRunId !== null || sendingId !== null || following,
    /** Its `runId` is null until the server has accepted the message. */
    live:
      (runId || sendingId) && !ended ? { runId, text: streamedId === runId ? textOf(streamed) : "" } : null,
    whyUnsent: ({ id }: Outgoing) => explainSendFailure(messages[0]?.id === id ? error : undefined),
  };
}
