import type { ModelMessage } from "ai";
import {
  type BuiltContext,
  buildContext,
  buildTurn,
  type ContextPersona,
  countTokens,
  type Lorebook,
  normalise,
  resolveMediaForModel,
} from "../server/context/index.ts";
import { seededRandom } from "../server/context/seeded-random.ts";
import type { ParsedBook } from "../server/formats/parsed-file.ts";
import { STARTER_PERSONA } from "../server/personas/starter-persona.ts";
import { chatFromFiles, type PromptFiles } from "./chat-from-files.ts";

const MODEL = { provider: "openai-compatible", modelId: "any" } as const;
const LIMITS = { contextWindow: 1_000_000, maxOutputTokens: 32_000 };

/** The request that these files would give a model with a large window behind an OpenAI-compatible server. */
export function promptFromFiles(files: PromptFiles): {
  messages: { role: ModelMessage["role"]; content: string }[];
  context: BuiltContext;
} {
  const { card, preset, lorebooks = [], seed } = files;
  const now = new Date();
  // The prompt tells the time, so two runs could not be the same without this.
  if (seed !== undefined) now.setUTCHours(12, 0, 0, 0);
  const world = { now, random: seed === undefined ? Math.random : seededRandom(seed), countTokens };
  const persona: ContextPersona = {
    ...(card ? { ...card.persona, name: card.name } : STARTER_PERSONA),
    id: "persona",
  };
  const book = (attachedTo: Lorebook["attachedTo"], { name, entries }: ParsedBook, index = 0): Lorebook => ({
    id: `${attachedTo}-${index}`,
    name,
    attachedTo,
    entries,
  });

  const context = buildContext(
    {
      ...chatFromFiles(files, persona, world),
      persona,
      model: LIMITS,
      preset: preset?.preset,
      lorebooks: [
        ...(card?.book ? [book("persona", card.book)] : []),
        ...lorebooks.map((parsed, index) => book("server", parsed, index)),
      ],
      loreSettings: { placement: files.exactLore ? "exact" : "slot" },
    },
    world,
  );
  const items = resolveMediaForModel(buildTurn(context), { vision: false });
  const { instructions, messages } = normalise(items, MODEL, context.request);
  return { messages: [...instructions, ...messages].map(asText), context };
}

function asText({ role, content }: ModelMessage) {
  if (typeof content === "string") return { role, content };
  return { role, content: content.map((part) => (part.type === "text" ? part.text : "")).join("") };
}
