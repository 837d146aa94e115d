import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { useTRPCClient } from "@/app/_api/trpc.tsx";
import type { Chat } from "../chat.ts";
import type { History } from "./use-history.ts";
import type { Scroll } from "./use-scroll.ts";

/** Brings one message into view, once, however far back it is. */
export function useOpeningAt(chat: Chat, messageId: string | undefined, history: History, scroll: Scroll) {
  const client = useTRPCClient();
  const [target, setTarget] = useState<{ messageId: string; position: number }>();
  const reached = useRef<typeof target>(undefined);

  const locate = useEffectEvent(async (messageId: string, signal: AbortSignal) => {
    const input = { id: chat.id, messageId };
    const place = await client.chat.locate.query(input).catch(() => null);
    if (signal.aborted) return;
    if (!place) return void toast.error("That message is no longer in this chat.");
    const go = () => setTarget({ messageId, position: place.position });
    if (place.shown) return go();
    const onClick = () =>
      client.chat.pickBranch.mutate(input).then(go, (error) => toast.error(error.message));
    toast("That message is in another version of this chat.", { action: { label: "Show it", onClick } });
  });
  useEffect(() => {
    const left = new AbortController();
    if (messageId) void locate(messageId, left.signal);
    return () => left.abort();
  }, [messageId]);

  // After a switch of branch, the chat may be too short for the message until it has been read again.
  const inReach = target && target.position <= history.end ? target : undefined;
  const reveal = useEffectEvent((position: number) => {
    scroll.leaveEnd();
    history.reveal(position);
  });
  useEffect(() => {
    if (inReach && reached.current !== inReach) reveal(inReach.position);
  }, [inReach]);

  useLayoutEffect(() => {
    if (target && reached.current !== target && scroll.toMessage(target.messageId)) reached.current = target;
  });
}
