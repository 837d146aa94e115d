import type { Logger } from "pino";
import { toApiError } from "../openai-api/to-api-error.ts";

export const isOpenAiPath = (pathname: string) => pathname === "/v1" || pathname.startsWith("/v1/");

// Any page may ask, because only a key counts here, and a browser adds none by itself.
const HEADERS = {
  "access-control-allow-origin": "*",
  "access-control-expose-headers": "retry-after, x-should-retry, x-request-id, x-troupe-run",
  "cache-control": "no-store, no-transform",
};

/** Gives every answer under `/v1`, a failure too, the shape and the headers that OpenAI's clients rely on. */
export async function serveOpenAi(request: Request, log: Logger, dispatch: () => Promise<Response>) {
  const response =
    request.method === "OPTIONS"
      ? preflight(request)
      : await dispatch().catch((error) => toApiError(error, log).toResponse());
  for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
  return response;
}

function preflight({ headers }: Request) {
  return new Response(null, {
    status: 204,
    headers: {
      "access-control-allow-methods": "GET, POST",
      // Each client adds headers of its own, and a wildcard would not cover the key's.
      "access-control-allow-headers": headers.get("access-control-request-headers") ?? "authorization",
      "access-control-max-age": "7200",
    },
  });
}
