import type { MCPClientConfig } from "@ai-sdk/mcp";
import { allowanceFor } from "../web/allowance.ts";
import { guardedFetch } from "../web/guarded-fetch.ts";
import { cancelOnAbort } from "./cancellation.ts";

const MAX_ANSWER_BYTES = 16 * 2 ** 20;
/** For what nobody waits on: a cancellation, and the end of a session. */
const COURTESY_MS = 1000;

export function httpTransport(
  { url, privateNetwork }: { url: string; privateNetwork: boolean },
  headers: Record<string, string>,
): MCPClientConfig["transport"] {
  // The addresses that the owner allowed are for reading. An admin must not be able to post to them.
  const allowed = privateNetwork ? [allowanceFor(new URL(url))] : [];
  const guarded = guardedFetch({ allowed, maxBytes: MAX_ANSWER_BYTES, timeLimitMs: null });
  // A redirect would take the headers to another address.
  const send = (init: RequestInit) =>
    guarded(url, { ...init, redirect: "manual", signal: init.signal ?? AbortSignal.timeout(COURTESY_MS) });

  const fetch: typeof globalThis.fetch = async (_, init = {}) => {
    // Troupe listens for nothing between calls, so the stream for that is never opened.
    if (init.method === "GET") return new Response(null, { status: 405 });
    // Without a session, closing the request is the cancellation.
    if (typeof init.body === "string" && new Headers(init.headers).has("mcp-session-id")) {
      cancelOnAbort(JSON.parse(init.body), init.signal, async (notice) =>
        (await send({ ...init, body: JSON.stringify(notice), signal: null })).body?.cancel(),
      );
    }
    return send(init);
  };
  return { type: "http", url, headers, fetch };
}
