import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import { admitCompletion } from "./admit-completion.ts";
import { chunkShapes, wholeCompletion } from "./completion-shapes.ts";
import { followCompletion } from "./follow-completion.ts";
import { findModel } from "./persona-models.ts";
import type { CompletionRequest } from "./read-request.ts";
import { streamCompletion } from "./stream-completion.ts";
import { toApiError } from "./to-api-error.ts";

/** Admits a request as any message is admitted, and follows its run. There is no reply loop here. */
export async function completeChat(caller: Caller & { signal: AbortSignal }, request: CompletionRequest) {
  const { log } = caller;
  const { stream, includeUsage, samplers } = request;
  const model = await findModel(caller, request.model);
  const runId = await admitCompletion(caller, model, request);

  const left = new AbortController();
  const signal = AbortSignal.any([caller.signal, left.signal]);
  const pieces = followCompletion(caller, runId, { stream, stops: samplers.stopSequences ?? [], signal });
  const head = { id: `chatcmpl-${runId}`, created: Math.floor(Date.now() / 1000), model: model.id };
  // OpenAI's clients show the first of these with every answer and error.
  const headers = { "x-request-id": runId, "x-troupe-run": runId };
  try {
    if (stream) {
      const body = await streamCompletion(pieces, chunkShapes(head, includeUsage), { log, left });
      return new Response(body, { headers: { ...headers, "content-type": "text/event-stream" } });
    }
    const outcomes = (await Array.fromAsync(pieces)).flatMap(({ outcome }) => outcome ?? []);
    return Response.json(wholeCompletion(head, found(outcomes, "reply")), { headers });
  } catch (error) {
    return toApiError(error, log).toResponse(headers);
  }
}
