import { createGoogle } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { embedMany } from "ai";
import { explainFailure } from "../../models/explain-failure.ts";
import { ModelError } from "../../models/model-error.ts";
import type { ProviderAccess } from "../../models/model-target.ts";
import { apiKeyOf, baseUrlOf } from "../../models/provider-access.ts";
import { providerFetch } from "../../models/provider-fetch.ts";

/** The most that an HNSW index takes. Longer embeddings are trained to keep their meaning when cut. */
const MAX_DIMENSIONS = 2000;
const TIME_LIMIT_MS = 50_000;

function embeddingModel(provider: ProviderAccess, modelId: string) {
  const settings = {
    baseURL: baseUrlOf(provider),
    apiKey: apiKeyOf(provider),
    fetch: (url: RequestInfo | URL, init?: RequestInit) =>
      providerFetch(String(url), { headers: init?.headers, body: String(init?.body), signal: init?.signal }),
  };
  switch (provider.kind) {
    case "openai-compatible":
      return createOpenAICompatible({ ...settings, name: "openaiCompatible" }).embeddingModel(modelId);
    case "openai":
      return createOpenAI(settings).embeddingModel(modelId);
    case "google":
      return createGoogle(settings).embeddingModel(modelId);
    case "anthropic":
      throw new ModelError("rejected", "Anthropic has no embedding models. Choose another connection.");
  }
}

export async function embedWithProvider(
  provider: ProviderAccess,
  modelId: string,
  values: string[],
  signal: AbortSignal,
) {
  try {
    const { embeddings, usage } = await embedMany({
      model: embeddingModel(provider, modelId),
      values,
      maxRetries: 0,
      abortSignal: AbortSignal.any([signal, AbortSignal.timeout(TIME_LIMIT_MS)]),
    });
    const vectors = embeddings.map((vector) => vector.slice(0, MAX_DIMENSIONS));
    const usable = (vector: number[]) =>
      vector.length === vectors[0]?.length && vector.some((value) => value !== 0);
    if (vectors.length === values.length && vectors.every(usable)) return { vectors, tokens: usage.tokens };
    throw new ModelError(
      "rejected",
      `“${modelId}” did not answer with embeddings. Choose a model that is made for them.`,
    );
  } catch (error) {
    signal.throwIfAborted();
    throw explainFailure(error, provider, modelId);
  }
}
