import { z } from "zod";
import { put, take } from "../fields/field-map.ts";
import type { JsonObject } from "../fields/json.ts";
import type { ParsedCard } from "../parsed-file.ts";

// A card has no place for attributes or sample dialogues. They are written into its description and examples,
// where every program finds them, and again as an extension, from which Troupe parts them once more.

type Persona = ParsedCard["persona"];

const PATH = "extensions.troupe";

const nativeSchema = z.object({
  attributes: z.array(z.string()).default([]),
  sample_dialogues: z.array(z.object({ user: z.string(), persona: z.string() })).default([]),
  trigger_words: z.array(z.string()).default([]),
  pacing: z.looseObject({}).optional().catch(undefined),
  structure: z.looseObject({}).optional().catch(undefined),
  storyline: z.looseObject({}).optional().catch(undefined),
});

const asExamples = (samples: Persona["sampleDialogues"]) =>
  samples
    .map(({ user, persona }) => `<START>\n${user && `{{user}}: ${user}\n`}{{char}}: ${persona}`)
    .join("\n");

const joined = (text: string, addition: string) => [text, addition].filter(Boolean).join("\n\n");

/** Undefined if the text no longer ends that way, because it was edited elsewhere. */
function without(text: string, addition: string) {
  if (addition === "") return text;
  if (text === addition) return "";
  return text.endsWith(`\n\n${addition}`) ? text.slice(0, -addition.length - 2) : undefined;
}

export function foldNativeFields(persona: Persona, data: JsonObject) {
  const { attributes, sampleDialogues, triggerWords } = persona;
  const native = { attributes, sample_dialogues: sampleDialogues, trigger_words: triggerWords };
  const { pacing, storyline, structure } = persona;
  const hasAny = pacing || storyline || structure || Object.values(native).some((list) => list.length > 0);
  return {
    prompt: joined(persona.prompt, attributes.join("\n")),
    examples: joined(persona.card.examples, asExamples(sampleDialogues)),
    data: hasAny
      ? put(data, PATH, {
          ...native,
          ...(pacing && { pacing }),
          ...(storyline && { storyline }),
          ...(structure && { structure }),
        })
      : data,
  };
}

export function unfoldNativeFields(data: JsonObject, description: string, allExamples: string) {
  const native = nativeSchema.safeParse(take(data, PATH)).data ?? nativeSchema.parse({});
  const prompt = without(description, native.attributes.join("\n"));
  const examples = without(allExamples, asExamples(native.sample_dialogues));
  return {
    prompt: prompt ?? description,
    attributes: prompt === undefined ? [] : native.attributes,
    examples: examples ?? allExamples,
    sampleDialogues: examples === undefined ? [] : native.sample_dialogues,
    triggerWords: native.trigger_words,
    ...(native.pacing && { pacing: native.pacing }),
    ...(native.structure && { structure: native.structure }),
    ...(native.storyline && { storyline: native.storyline }),
  };
}
