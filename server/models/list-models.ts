import { z } from "zod";
import { explainFailure } from "./explain-failure.ts";
import type { ProviderAccess } from "./model-target.ts";
import { apiKeyOf, baseUrlOf } from "./provider-access.ts";
import { parseJson } from "./provider-complaint.ts";
import { providerFetch } from "./provider-fetch.ts";
import type { ProviderKind } from "./provider-kinds.ts";
import { isTrial, TRIAL } from "./trial/trial-model.ts";

/** A model on offer, with whatever the provider tells about it. */
export interface ListedModel {
  id: string;
  contextWindow?: number;
  vision?: boolean;
  tools?: boolean;
}

interface Listing {
  headers(key: string): Record<string, string>;
  query(cursor: string | undefined): Record<string, string>;
  page: z.ZodType<{ models: ListedModel[]; next?: string | undefined }>;
}

const TIME_LIMIT_MS = 30_000;
const MAX_PAGES = 100;

// One server's odd extra field must not cost the whole list.
const ifGiven = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const tokens = ifGiven(z.int32().positive());

const openai: Listing = {
  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),
  query: () => ({}),
  page: z
    .preprocess(
      (body) => (Array.isArray(body) ? { data: body } : body),
      z.object({
        // Ollama sends null until a model has been pulled.
        data: z
          .array(
            z.object({
              id: z.string(),
              context_length: tokens, // OpenRouter
              max_model_len: tokens, // vLLM
              context_window: tokens, // Groq
              max_context_length: tokens, // Mistral
              // llama.cpp. Its n_ctx_train is what the model could hold, not what the server was started with.
              meta: ifGiven(z.object({ n_ctx: tokens })),
              supported_parameters: ifGiven(z.array(z.string())), // OpenRouter
              architecture: ifGiven(z.object({ input_modalities: z.array(z.string()) })),
            }),
          )
          .nullable(),
        models: ifGiven(z.array(z.object({ model: z.string(), capabilities: z.array(z.string()) }))),
      }),
    )
    .transform(({ data, models }) => ({
      models: (data ?? []).map((entry) => ({
        id: entry.id,
        contextWindow:
          entry.context_length ??
          entry.max_model_len ??
          entry.context_window ??
          entry.max_context_length ??
          entry.meta?.n_ctx,
        vision:
          entry.architecture?.input_modalities.includes("image") ??
          models?.find(({ model }) => model === entry.id)?.capabilities.includes("multimodal"),
        tools: entry.supported_parameters?.includes("tools"),
      })),
    })),
};

const anthropic: Listing = {
  headers: (key) => ({ "x-api-key": key, "anthropic-version": "2023-06-01" }),
  query: (cursor) => ({ limit: "1000", ...(cursor && { after_id: cursor }) }),
  page: z
    .object({
      data: z.array(
        z.object({
          id: z.string(),
          max_input_tokens: tokens,
          capabilities: ifGiven(z.object({ image_input: z.object({ supported: z.boolean() }) })),
        }),
      ),
      has_more: ifGiven(z.boolean()),
    })
    .transform(({ data, has_more }) => ({
      models: data.map(({ id, max_input_tokens, capabilities }) => ({
        id,
        contextWindow: max_input_tokens,
        vision: capabilities?.image_input.supported,
      })),
      next: has_more ? data.at(-1)?.id : undefined,
    })),
};

const google: Listing = {
  headers: (key) => ({ "x-goog-api-key": key }),
  query: (cursor) => ({ pageSize: "1000", ...(cursor && { pageToken: cursor }) }),
  page: z
    .object({
      models: z.array(
        z.object({
          name: z.string(),
          inputTokenLimit: tokens,
          supportedGenerationMethods: ifGiven(z.array(z.string())),
        }),
      ),
      nextPageToken: ifGiven(z.string()),
    })
    .transform(({ models, nextPageToken }) => ({
      models: models
        .filter((model) => model.supportedGenerationMethods?.includes("generateContent") ?? true)
        .map((model) => ({ id: model.name.replace(/^models\//, ""), contextWindow: model.inputTokenLimit })),
      next: nextPageToken,
    })),
};

const LISTINGS: Record<ProviderKind, Listing> = { "openai-compatible": openai, openai, anthropic, google };

/** The provider's models, in its own order. Throws a `ModelError`, or the signal's reason if the caller gave up. */
export async function listModels(provider: ProviderAccess, signal?: AbortSignal): Promise<ListedModel[]> {
  if (isTrial(provider)) return [{ id: TRIAL.name, contextWindow: TRIAL.contextWindow, vision: false }];
  const listing = LISTINGS[provider.kind];
  const url = new URL(`${baseUrlOf(provider)}/models`);
  const request = {
    headers: listing.headers(apiKeyOf(provider)),
    signal: AbortSignal.any([AbortSignal.timeout(TIME_LIMIT_MS), ...(signal ? [signal] : [])]),
  };
  const models = new Map<string, ListedModel>();
  let cursor: string | undefined;
  try {
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      url.search = new URLSearchParams(listing.query(cursor)).toString();
      const response = await providerFetch(url.href, request);
      const page = listing.page.parse(parseJson(await response.text()));
      for (const model of page.models) models.set(model.id, model);
      if (!page.next || page.next === cursor) break;
      cursor = page.next;
    }
  } catch (error) {
    if (signal?.aborted && signal.reason?.name !== "TimeoutError") throw signal.reason;
    throw explainFailure(error, provider);
  }
  return [...models.values()];
}
