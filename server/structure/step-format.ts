import type { ContextItem } from "../context/index.ts";
import type { ModelTarget } from "../models/model-target.ts";
import type { Quirk } from "../models/quirks.ts";
import { takesSchema } from "../models/takes-schema.ts";
import type { Persona } from "../personas/usable-persona.ts";
import { fieldsOf, replySchema } from "./fields-of.ts";
import type { StepFormat } from "./read-step.ts";

interface Request {
  items: readonly ContextItem[];
  tools: readonly unknown[];
  quirks: ReadonlySet<Quirk>;
}

export function stepFormat(
  persona: Persona,
  target: ModelTarget,
  { items, tools, quirks }: Request,
): StepFormat {
  const fields = fieldsOf(persona);
  const has = (tag: ContextItem["tag"]) => items.some((item) => item.tag === tag);
  const enforced =
    fields &&
    has("REPLY_STRUCTURE") &&
    !quirks.has("refuses_schema") &&
    takesSchema(target, { tools: tools.length > 0, prefill: has("PREFILL") });
  return { fields, faces: persona.faces, ...(enforced && { schema: replySchema(fields) }) };
}
