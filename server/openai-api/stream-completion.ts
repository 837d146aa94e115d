import type { Logger } from "pino";
import type { chunkShapes } from "./completion-shapes.ts";
import type { Piece } from "./follow-completion.ts";
import { toApiError } from "./to-api-error.ts";

/** Proxies close a connection that stays silent, and a model may think for minutes. */
const SILENCE_MS = 15_000;

const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`;

async function unlessSlow<Value>(coming: Promise<Value>) {
  const slow = Promise.withResolvers<undefined>();
  const timer = setTimeout(slow.resolve, SILENCE_MS);
  return Promise.race([coming, slow.promise]).finally(() => clearTimeout(timer));
}

/**
 * A reply as server-sent events. It resolves only with the first piece, so that a failure before that is thrown, and
 * gets its own status. After that one is an event, which OpenAI's clients raise.
 */
export async function streamCompletion(
  pieces: AsyncGenerator<Piece, void>,
  chunks: ReturnType<typeof chunkShapes>,
  { log, left }: { log: Logger; left: AbortController },
) {
  let coming: ReturnType<typeof pieces.next> | undefined = pieces.next();
  await unlessSlow(coming);

  async function nextEvents() {
    coming ??= pieces.next();
    const next = await unlessSlow(coming);
    if (!next) return { events: ": waiting\n\n", isLast: false };
    coming = undefined;
    const { text, outcome } = next.value ?? {};
    const said = text ? event(chunks.text(text)) : "";
    const closing = outcome ? `${chunks.closing(outcome).map(event).join("")}data: [DONE]\n\n` : "";
    return { events: said + closing, isLast: next.done || outcome !== undefined };
  }

  const encoder = new TextEncoder();
  return new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(encoder.encode(event(chunks.opening))),
    async pull(controller) {
      const { events, isLast } = await nextEvents().catch((error) => ({
        events: event(toApiError(error, log).body),
        isLast: true,
      }));
      if (left.signal.aborted) return;
      controller.enqueue(encoder.encode(events));
      if (!isLast) return;
      controller.close();
      await pieces.return();
    },
    async cancel() {
      left.abort();
      await pieces.return();
    },
  });
}
