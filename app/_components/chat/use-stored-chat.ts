import { useQuery } from "@tanstack/react-query";
import { errorCode, useTRPC } from "@/app/_api/trpc.tsx";
import type { Lane } from "@/server/conversations/lane-schema.ts";
import { keepUnchanged } from "./history/keep-unchanged.ts";
import { RECONNECT_MS } from "./live/read-stream.ts";
import { useLiveChats } from "./live/use-live-chats.ts";

const isRefusal = (error: unknown) =>
  ["NOT_FOUND", "BAD_REQUEST", "FORBIDDEN"].includes(errorCode(error) ?? "");

/** A chat as it is now. A failure shows at once, and the chat is then asked for until the server is back. */
export function useStoredChat(id: string, lane: Lane = "human") {
  useLiveChats();
  const query = useQuery(
    useTRPC().chat.get.queryOptions(lane === "human" ? { id } : { id, lane }, {
      retry: false,
      structuralSharing: keepUnchanged,
      refetchInterval: ({ state }) => (state.error && !isRefusal(state.error) ? RECONNECT_MS : false),
    }),
  );
  return { query, gone: isRefusal(query.error) };
}
