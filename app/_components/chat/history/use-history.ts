import { useQueries, useQueryClient } from "@tanstack/react-query";
import { useRef, useState, useTransition } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { Chat } from "../chat.ts";
import { keepUnchanged } from "./keep-unchanged.ts";
import {
  earlierSpan,
  fitSpan,
  isOvergrown,
  joinPages,
  laterSpan,
  type Span,
  spanAround,
  stretchesOf,
} from "./message-window.ts";

export type History = ReturnType<typeof useHistory>;

/** The part of a chat that is in the document: its newest page, or a window that slides over the rest. */
export function useHistory(chat: Chat) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  const [wanted, setWanted] = useState<Span | null>(null);
  const [error, setError] = useState<Error | null>(null);
  const [loading, startLoading] = useTransition();
  const latestMove = useRef(0);

  const [newestFrom, end] = [chat.messages[0]?.position ?? 0, chat.messages.at(-1)?.position ?? 0];
  const span = fitSpan(wanted, end);
  const reads = (of: Span) =>
    stretchesOf(of, newestFrom, end).map((index) =>
      trpc.chat.stretch.queryOptions(
        { id: chat.id, index },
        // The stream says when one has changed.
        { staleTime: Number.POSITIVE_INFINITY, gcTime: 30_000, structuralSharing: keepUnchanged },
      ),
    );
  const pages = useQueries({ queries: span ? reads(span) : [] }).map(({ data }) => data?.messages ?? []);
  const joined = span ? joinPages(span, end, [...pages, chat.messages]) : [];
  const messages = joined.length > 0 ? joined : chat.messages;
  const top = messages[0]?.position ?? 0;

  function move(to: Span) {
    const mine = ++latestMove.current;
    startLoading(async () => {
      setError(null);
      try {
        await Promise.all(reads(to).map((read) => queryClient.fetchQuery(read)));
        // As a transition, the new messages are rendered in slices while the list goes on scrolling.
        if (mine === latestMove.current) startLoading(() => setWanted(to));
      } catch (error) {
        setError(error instanceof Error ? error : new Error(String(error)));
      }
    });
  }

  const reachesEnd = !span || span.last === null;
  return {
    messages,
    /** The position of the chat's newest message. */
    end,
    reachesEnd,
    loading,
    error,
    loadEarlier: top > 0 ? () => move(earlierSpan(top, end)) : null,
    loadLater: span && !reachesEnd ? () => move(laterSpan(span, end)) : null,
    reveal(position: number) {
      if (!messages.some((message) => message.position === position)) move(spanAround(position, end));
    },
    /** For a reader at the end: lets go of what is far from it. */
    returnToEnd() {
      if (!span || (reachesEnd && !isOvergrown(span, end))) return;
      latestMove.current++;
      setWanted(null);
    },
  };
}
