import { lookup } from "node:dns/promises";
import { Agent, type Response as Answer, fetch } from "undici";
import { TroupeError } from "../../errors.ts";
import { guardedConnector, type Resolver } from "./guarded-connector.ts";
import { checkedUrl, type Hop, nextHop } from "./next-hop.ts";

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Guard {
  /** The hosts and ranges that may be reached although they are not public. */
  allowed: readonly string[];
  /** Of one answer, after decompression. Defaults to 10 MB. */
  maxBytes?: number;
  /** For one request with its redirects and its body. Defaults to 20 seconds. With null, only the signal ends it. */
  timeLimitMs?: number | null;
  resolve?: Resolver;
}

/**
 * The only way to fetch an address that came from a person or a model. It and its body fail with a `TroupeError`,
 * or with the reason of the caller's signal.
 */
export function guardedFetch(guard: Guard): typeof globalThis.fetch {
  const { allowed, maxBytes = 10 * 2 ** 20, timeLimitMs = 20_000 } = guard;
  const connect = guardedConnector(allowed, guard.resolve ?? ((host) => lookup(host, { all: true })));
  const dispatcher = new Agent({ connect, headersTimeout: 0, bodyTimeout: 0 });

  return async (input, init) => {
    const given = input instanceof Request ? input : undefined;
    const url = checkedUrl(given?.url ?? String(input));
    const request = new Request(given ?? url, { ...init, signal: null });
    const body = request.body ? await request.arrayBuffer() : undefined;
    let hop: Hop = { url, method: request.method, headers: [...request.headers], body };

    const callers = init?.signal ?? given?.signal;
    const deadline = timeLimitMs === null ? undefined : AbortSignal.timeout(timeLimitMs);
    const signal = AbortSignal.any([callers, deadline].filter((one) => one != null));
    const explain = (error: unknown) =>
      callers?.aborted ? callers.reason : explainFailure(error, hop.url.host, deadline?.aborted === true);

    for (let redirects = 0; ; redirects++) {
      const { url: address, ...sent } = hop;
      const answer = await fetch(address, { ...sent, signal, dispatcher, redirect: "manual" }).catch(
        (error) => {
          throw explain(error);
        },
      );
      const location = REDIRECTS.includes(answer.status) ? answer.headers.get("location") : null;
      if (location === null || request.redirect === "manual") {
        return Object.defineProperties(bounded(answer, maxBytes, explain), {
          url: { value: address.href },
          redirected: { value: redirects > 0 },
        });
      }
      await answer.body?.cancel().catch(() => {});
      if (request.redirect === "error" || redirects === MAX_REDIRECTS) {
        throw new TroupeError(
          "unavailable",
          `${url.host} redirects too often. Give the address where it ends.`,
        );
      }
      hop = nextHop(hop, answer.status, location);
    }
  };
}

function bounded(answer: Answer, maxBytes: number, explain: (error: unknown) => unknown) {
  const { status } = answer;
  const reader = answer.body?.getReader();
  if (status > 599) {
    reader?.cancel().catch(() => {});
    throw explain(null);
  }
  let bytes = 0;
  const body =
    reader &&
    new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await reader.read().catch((error) => Promise.reject(explain(error)));
        if (done) return controller.close();
        bytes += value.length;
        if (bytes <= maxBytes) return controller.enqueue(value);
        await reader.cancel().catch(() => {});
        const limit = `${(maxBytes / 2 ** 20).toLocaleString("en")} MB`;
        throw new TroupeError(
          "too_large",
          `The answer is larger than ${limit}, so Troupe stopped reading it.`,
        );
      },
      cancel: (reason) => reader.cancel(reason).catch(() => {}),
    });
  return new Response(body, { status, headers: [...answer.headers] });
}

function explainFailure(error: unknown, host: string, timedOut: boolean) {
  const cause = error instanceof Error ? (error.cause ?? error) : error;
  if (cause instanceof TroupeError) return cause;
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
  let problem = "could not be reached, or broke off its answer. Check the address, or try again later.";
  if (/CERT|SSL|TLS|SIGNATURE/.test(code))
    problem = "has no valid certificate, so Troupe did not talk to it.";
  if (timedOut) problem = "took too long to answer. Try again later.";
  return new TroupeError("unavailable", `${host} ${problem}`, { cause });
}
