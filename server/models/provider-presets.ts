import type { ProviderKind } from "./provider-kinds.ts";

/** A ready choice in the form that connects a provider. Plain data, so the browser can import it. */
export interface ProviderPreset {
  id: string;
  label: string;
  kind: ProviderKind;
  /** Null where there is nothing to suggest, or the kind has an address of its own. */
  baseUrl: string | null;
  needsKey: boolean;
  hint: string;
  /** A cautious guess, for a model whose listing does not give its window. */
  defaultContextWindow: number;
}

export const PROVIDER_PRESETS: readonly ProviderPreset[] = [
  {
    id: "openrouter",
    label: "OpenRouter",
    kind: "openai-compatible",
    baseUrl: "https://openrouter.ai/api/v1",
    needsKey: true,
    hint: "One key for models from many makers. Create it at openrouter.ai/keys.",
    defaultContextWindow: 32_768,
  },
  {
    id: "ollama",
    label: "Ollama",
    kind: "openai-compatible",
    baseUrl: "http://127.0.0.1:11434/v1",
    needsKey: false,
    hint: "Start Ollama and pull a model first. On most computers it reads only 4,096 tokens until you raise its context length.",
    defaultContextWindow: 4096,
  },
  {
    id: "lm-studio",
    label: "LM Studio",
    kind: "openai-compatible",
    baseUrl: "http://127.0.0.1:1234/v1",
    needsKey: false,
    hint: "Load a model, then start the server in LM Studio's Developer tab.",
    defaultContextWindow: 4096,
  },
  {
    id: "llama-cpp",
    label: "llama.cpp",
    kind: "openai-compatible",
    baseUrl: "http://127.0.0.1:8080/v1",
    needsKey: false,
    hint: "Start llama-server with a model. Its --ctx-size option sets the context window.",
    defaultContextWindow: 4096,
  },
  {
    id: "koboldcpp",
    label: "KoboldCpp",
    kind: "openai-compatible",
    baseUrl: "http://127.0.0.1:5001/v1",
    needsKey: false,
    hint: "Launch KoboldCpp with a model, and use the context size that you chose there.",
    defaultContextWindow: 4096,
  },
  {
    id: "vllm",
    label: "vLLM",
    kind: "openai-compatible",
    baseUrl: "http://127.0.0.1:8000/v1",
    needsKey: false,
    hint: "Start it with vllm serve. It needs a key only if you gave it --api-key.",
    defaultContextWindow: 8192,
  },
  {
    id: "deepseek",
    label: "DeepSeek",
    kind: "openai-compatible",
    baseUrl: "https://api.deepseek.com/v1",
    needsKey: true,
    hint: "Create a key at platform.deepseek.com.",
    defaultContextWindow: 64_000,
  },
  {
    id: "openai-compatible",
    label: "Other OpenAI-compatible",
    kind: "openai-compatible",
    baseUrl: null,
    needsKey: false,
    hint: "Any server with OpenAI's chat API. Its address usually ends in /v1.",
    defaultContextWindow: 8192,
  },
  {
    id: "openai",
    label: "OpenAI",
    kind: "openai",
    baseUrl: null,
    needsKey: true,
    hint: "Create a key at platform.openai.com. It is billed apart from ChatGPT.",
    defaultContextWindow: 128_000,
  },
  {
    id: "anthropic",
    label: "Anthropic",
    kind: "anthropic",
    baseUrl: null,
    needsKey: true,
    hint: "Create a key at platform.claude.com. It is billed apart from a Claude subscription.",
    defaultContextWindow: 200_000,
  },
  {
    id: "google",
    label: "Google",
    kind: "google",
    baseUrl: null,
    needsKey: true,
    hint: "Create a Gemini key at aistudio.google.com.",
    defaultContextWindow: 128_000,
  },
];
