import { useQuery } from "@tanstack/react-query";
import { errorCode, useTRPC } from "@/app/_api/trpc.tsx";
import { RECONNECT_MS } from "./use-reply.ts";

const isRefusal = (error: unknown) =>
  ["NOT_FOUND", "BAD_REQUEST", "FORBIDDEN"].includes(errorCode(error) ?? "");

/** A failure shows at once, and the chat is then asked for until the server is back. */
export function useStoredChat(id: string) {
  const query = useQuery(
    useTRPC().chat.get.queryOptions(
      { id },
      {
        retry: false,
        refetchInterval: ({ state }) => (state.error && !isRefusal(state.error) ? RECONNECT_MS : false),
      },
    ),
  );
  return { query, gone: isRefusal(query.error) };
}
