import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPCClient } from "@/app/_api/trpc.tsx";
import type { Chat } from "./chat.ts";

/** The messages above a chat's newest page. That page moves on as people talk, so it is remembered with them. */
export function useEarlier(chat: Chat) {
  const client = useTRPCClient();
  const [loaded, setLoaded] = useState<Pick<Chat, "messages" | "earlierCursor">>();
  const seam = loaded?.messages.findIndex(({ id }) => id === chat.messages[0]?.id) ?? -1;
  const messages = loaded && seam >= 0 ? loaded.messages.slice(0, seam) : [];
  const cursor = loaded && seam >= 0 ? loaded.earlierCursor : chat.earlierCursor;

  const { mutate, isPending, error } = useMutation({
    async mutationFn(cursor: string) {
      const page = await client.chat.earlier.query({ id: chat.id, cursor });
      setLoaded({ ...page, messages: [...page.messages, ...messages, ...chat.messages] });
    },
  });
  return { messages, load: cursor ? () => mutate(cursor) : null, loading: isPending, error };
}
