import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { LIVE_CHANNEL } from "@/app/_api/live-channel.ts";
import { noteEvent } from "./live-texts.ts";
import { type LiveEvent, readStream } from "./read-stream.ts";
import { EVERYTHING, LIST, refreshQueries } from "./refresh-queries.ts";
import { shareStream } from "./share-stream.ts";

let users = 0;
let following: AbortController | undefined;

/** Keeps every query about this person's chats fresh while it is mounted. All who call it share one stream. */
export function useLiveChats() {
  const queryClient = useQueryClient();
  useEffect(() => {
    users++;
    following ??= follow(queryClient);
    return () => {
      users--;
      // The next chat mounts just after this one has gone.
      setTimeout(() => {
        if (users > 0) return;
        following?.abort();
        following = undefined;
      });
    };
  }, [queryClient]);
}

function follow(queryClient: QueryClient) {
  const refresh = refreshQueries(queryClient);
  const stream = shareStream<LiveEvent>({
    channel: new BroadcastChannel(LIVE_CHANNEL),
    isVisible: () => !document.hidden,
    read: readStream,
    onEvent(event) {
      noteEvent(event);
      if (event.type === "changed") refresh(...event.ids);
      else if (event.type === "list") refresh(LIST);
      // If it was the session that ended, the read that is refused leads to the sign-in page.
      else if (event.type === "hello" || event.type === "lost") refresh(EVERYTHING);
    },
  });

  const stop = new AbortController();
  const { signal } = stop;
  const takeIfVisible = () => document.hidden || stream.take();
  document.addEventListener("visibilitychange", takeIfVisible, { signal });
  addEventListener("online", takeIfVisible, { signal });
  addEventListener("pagehide", stream.leave, { signal });
  signal.addEventListener("abort", stream.close);
  return stop;
}
