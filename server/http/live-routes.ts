import { followChats } from "../conversations/live/follow-chats.ts";
import { logFailure } from "../log-failure.ts";
import type { Route } from "./route.ts";

/** A cookie is read only when a request begins, so a stream that never ended would outlive it. */
const LONGEST_MS = 30 * 60_000;

const HEADERS = { "content-type": "text/event-stream", "cache-control": "no-store, no-transform" };

export const LIVE_ROUTES: Route[] = [
  {
    method: "GET",
    path: "/api/chats/live",
    async handle(caller, request) {
      if (request.method === "HEAD") return new Response(null, { headers: HEADERS });
      const left = new AbortController();
      const until = Date.now() + LONGEST_MS;
      const mayGoOn = async () => Date.now() < until && (await caller.isStillSignedIn());
      const events = followChats(caller, mayGoOn, AbortSignal.any([caller.signal, left.signal]));
      const encoder = new TextEncoder();
      const stream = new ReadableStream<Uint8Array>({
        async pull(controller) {
          const next = await events.next().catch((error) => {
            if (!caller.signal.aborted) logFailure(caller.log, "Following a person's chats", error);
          });
          if (left.signal.aborted) return;
          if (!next?.value) controller.close();
          else controller.enqueue(encoder.encode(`data: ${JSON.stringify(next.value)}\n\n`));
        },
        async cancel() {
          left.abort();
          await events.return();
        },
      });
      return new Response(stream, { headers: HEADERS });
    },
  },
];
