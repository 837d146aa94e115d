import { createTRPCClient, httpLink } from "@trpc/client";
import superjson from "superjson";
import type { AppRouter } from "../../server/trpc/router.ts";

/** Calls the API as a program would: with a key, or through the given `fetch`. */
export function apiClient(url: string, { key, fetch }: { key?: string; fetch?: typeof globalThis.fetch }) {
  const headers = key ? { authorization: `Bearer ${key}` } : {};
  return createTRPCClient<AppRouter>({
    links: [httpLink({ url: `${url}/api/trpc`, transformer: superjson, headers, fetch })],
  });
}
