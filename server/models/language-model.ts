import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogle } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModel } from "ai";
import type { ModelTarget } from "./model-target.ts";
import { apiKeyOf, baseUrlOf } from "./provider-access.ts";
import { providerFetch } from "./provider-fetch.ts";

// The SDK would print a warning for each call to a model it does not know, and has only this switch.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Never a bare id, which the SDK would send to its own gateway. */
export function languageModel(
  { provider, modelId }: ModelTarget,
  onRequest: (url: string, body: string) => void,
  onAccepted: () => void,
): Exclude<LanguageModel, string> {
  const settings = {
    baseURL: baseUrlOf(provider),
    apiKey: apiKeyOf(provider),
    async fetch(input: RequestInfo | URL, init?: RequestInit) {
      const url = String(input);
      const body = String(init?.body);
      init?.signal?.throwIfAborted();
      onRequest(url, body);
      const response = await (provider.serve
        ? provider.serve(body, init?.signal)
        : providerFetch(url, { headers: init?.headers, body, signal: init?.signal }));
      onAccepted();
      return response;
    },
  };
  switch (provider.kind) {
    case "openai-compatible":
      // The name is the key under which `normalise` puts the samplers that the SDK does not know.
      return createOpenAICompatible({
        ...settings,
        name: "openaiCompatible",
        includeUsage: true,
        supportsStructuredOutputs: true,
      })(modelId);
    case "openai":
      return createOpenAI(settings).chat(modelId);
    case "anthropic":
      return createAnthropic(settings)(modelId);
    case "google":
      return createGoogle(settings)(modelId);
  }
}
