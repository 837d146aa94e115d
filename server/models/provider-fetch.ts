import { Agent, fetch } from "undici";
import { ModelError } from "./model-error.ts";
import { holdsError, parseJson, UnwantedAnswer } from "./provider-complaint.ts";

const MAX_ANSWER_BYTES = 32 * 2 ** 20;

// Node's own fetch gives up after five silent minutes, which a model on a CPU can need. Callers set the limits.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

interface ProviderRequest {
  headers?: HeadersInit;
  /** JSON to post. Without it the request is a GET. */
  body?: string;
  signal?: AbortSignal | null;
}

/** The only way out to a provider. Resolves with JSON or an event stream, and throws on anything else. */
export async function providerFetch(
  url: string,
  { headers, body, signal }: ProviderRequest,
): Promise<Response> {
  const answer = await fetch(url, {
    method: body === undefined ? "GET" : "POST",
    headers: [...new Headers(headers)],
    body,
    signal,
    dispatcher,
    // Following one would hand the key and the conversation to an address that nobody configured.
    redirect: "manual",
  });
  const init = { status: answer.status, headers: Object.fromEntries(answer.headers) };
  const response = new Response(answer.body && limited(answer.body as ReadableStream<Uint8Array>), init);
  const type = response.headers.get("content-type") ?? "";
  if (response.ok && !/json|html/.test(type)) return response;

  const text = await response.text();
  if (response.ok && type.includes("json") && !holdsError(parseJson(text))) return new Response(text, init);
  throw new UnwantedAnswer(init.status, init.headers, text);
}

function limited(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  let bytes = 0;
  return body.pipeThrough(
    new TransformStream({
      transform(chunk, controller) {
        bytes += chunk.length;
        if (bytes > MAX_ANSWER_BYTES) {
          throw new ModelError(
            "bad_address",
            "The provider's answer is larger than 32 MB. Check that the address is that of a model's API.",
          );
        }
        controller.enqueue(chunk);
      },
    }),
  );
}
