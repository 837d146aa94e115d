import { z } from "zod";
import { alternates, imageTypeOf } from "./prompt-rules.ts";
import type { Call, Delta, FakeUsage, Finish } from "./reply.ts";
import { event, joined, type WireFormat } from "./wire-format.ts";

const parts = z.array(
  z.object({
    text: z.string().optional(),
    inlineData: z.object({ mimeType: z.string(), data: z.string() }).optional(),
    functionCall: z.unknown().optional(),
    thoughtSignature: z.string().optional(),
    functionResponse: z.object({ response: z.object({ content: z.unknown() }) }).optional(),
  }),
);
const chat = z.object({
  tools: z.array(z.object({ functionDeclarations: z.array(z.object({ name: z.string() })) })).default([]),
  systemInstruction: z.object({ parts }).optional(),
  contents: z.array(z.object({ role: z.enum(["user", "model"]), parts })).min(1),
});

const CHAT_PATH = /^\/models\/(.+):(generateContent|streamGenerateContent)$/;
const FINISH = { stop: "STOP", length: "MAX_TOKENS", filtered: "SAFETY" };
const STATUSES: Record<number, string> = {
  400: "INVALID_ARGUMENT",
  403: "PERMISSION_DENIED",
  404: "NOT_FOUND",
  429: "RESOURCE_EXHAUSTED",
  503: "UNAVAILABLE",
};

const textOf = (content: z.infer<typeof parts>) => content.flatMap((part) => part.text ?? []).join("\n");

const response = (deltas: Delta[], finish?: Finish, usage?: FakeUsage | null, calls: Call[] = []) => ({
  candidates: [
    {
      index: 0,
      content: {
        role: "model",
        parts: [
          ...deltas.map(({ type, text }) => (type === "text" ? { text } : { text, thought: true })),
          ...calls.map(({ id, name, input }) => ({
            functionCall: { name, args: input },
            thoughtSignature: `signed-${id}`,
          })),
        ],
      },
      finishReason: finish && FINISH[finish],
    },
  ],
  ...(usage && {
    usageMetadata: {
      promptTokenCount: usage.input,
      cachedContentTokenCount: usage.cacheRead,
      candidatesTokenCount: usage.output - usage.reasoning,
      thoughtsTokenCount: usage.reasoning,
      totalTokenCount: usage.input + usage.output,
    },
  }),
});

export const googleFormat: WireFormat = {
  basePath: "/v1beta",
  isChatPath: (path) => CHAT_PATH.test(path),
  keyOf: (headers) => headers["x-goog-api-key"]?.toString(),
  badKey: (key) =>
    key
      ? { status: 400, message: "API key not valid. Please pass a valid API key." }
      : { status: 403, message: "Method doesn't allow unregistered callers. Please use API Key." },
  unknownModel: (id) => ({
    status: 404,
    message: `models/${id} is not found for API version v1beta, or is not supported for generateContent.`,
  }),
  tooLong: (tokens, window) => ({
    status: 400,
    message: `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${window}).`,
  }),

  listModels(query, { models, pageSize }) {
    const all = [
      ...models.map(({ id, contextWindow }) => ({
        name: `models/${id}`,
        inputTokenLimit: contextWindow,
        supportedGenerationMethods: ["generateContent", "countTokens"],
      })),
      { name: "models/text-embedding", inputTokenLimit: 2048, supportedGenerationMethods: ["embedContent"] },
    ];
    const start = Number(query.get("pageToken") ?? 0);
    const end = start + Math.min(pageSize, Number(query.get("pageSize") ?? 50));
    return { models: all.slice(start, end), nextPageToken: end < all.length ? String(end) : undefined };
  },

  read(body, path) {
    const { systemInstruction, contents, tools } = chat.parse(body);
    const [, model = "", method] = CHAT_PATH.exec(path) ?? [];
    return {
      model: decodeURIComponent(model),
      stream: method === "streamGenerateContent",
      system: textOf(systemInstruction?.parts ?? []),
      messages: contents.map(({ role, parts }) => ({
        role: role === "model" ? "assistant" : "user",
        text: textOf(parts),
      })),
      tools: tools.flatMap((tool) => tool.functionDeclarations.map(({ name }) => name)),
      toolResults: contents.flatMap(({ parts }) =>
        parts.flatMap(({ functionResponse }) =>
          functionResponse ? String(functionResponse.response.content) : [],
        ),
      ),
      images: contents
        .flatMap(({ parts }) => parts.flatMap((part) => part.inlineData ?? []))
        .map(({ mimeType, data }) => ({ mediaType: mimeType, bytes: Buffer.from(data, "base64") })),
    };
  },

  objection(request, model, setup) {
    const { contents } = chat.parse(request.body);
    if (contents[0]?.role !== "user" || (setup.strictAlternation && !alternates(request)))
      return "Please ensure that multiturn requests alternate between user and model.";
    for (const [index, { parts }] of contents.entries()) {
      if (parts.length === 0 || parts.some((part) => part.text === ""))
        return `* GenerateContentRequest.contents[${index}].parts: contents.parts must not be empty.`;
      if (
        parts.some((part) => part.functionResponse) &&
        !contents[index - 1]?.parts.some((part) => part.functionCall)
      )
        return "Please ensure that function response turn comes immediately after a function call turn.";
    }
    if (request.images.length > 0 && !model.vision)
      return `Image input modality is not enabled for models/${model.id}`;
    const bad = request.images.find((image) => imageTypeOf(image.bytes) !== image.mediaType);
    return bad && `Unsupported MIME type: ${bad.mediaType}`;
  },

  errorBody: ({ status, message, retryAfter }) => ({
    error: {
      code: status,
      message,
      status: STATUSES[status] ?? "INTERNAL",
      ...(retryAfter !== undefined && {
        details: [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${retryAfter}s` }],
      }),
    },
  }),

  whole(_request, deltas, finish, usage) {
    const merged = (["reasoning", "text"] as const).map((type) => ({ type, text: joined(deltas, type) }));
    return response(
      merged.filter(({ text }) => text),
      finish,
      usage,
    );
  },

  openStream: () => ({
    start: "",
    delta: (delta) => event(response([delta])),
    error: (message) => event(googleFormat.errorBody({ status: 503, message })),
    finish: (finish, usage, calls) => event(response([], finish, usage, calls)),
  }),
};
