import type { JSONSchema7 } from "ai";
import { type Face, isMood, type StructureField, structureSchema } from "./structure-schema.ts";

interface Structured {
  structure?: object;
  faces?: Face[];
}

/** The fields that a persona answers in, besides `reply`. Undefined if it answers in plain text. */
export function fieldsOf({ structure = {}, faces = [] }: Structured): StructureField[] | undefined {
  const { enabled, fields } = structureSchema.parse(structure);
  if (!enabled) return undefined;
  const pictured = `Use one of these if it fits: ${faces.map(({ mood }) => mood).join(", ")}.`;
  return fields.map((field) =>
    isMood(field) && faces.length > 0
      ? { ...field, description: `${field.description} ${pictured}`.trim() }
      : field,
  );
}

/** Whether its moods change its picture. */
export const changesFace = (persona: Structured) =>
  Boolean(persona.faces?.length && fieldsOf(persona)?.some(isMood));

/** Closed, and with every field required, which is the one shape that all providers' strict modes take. */
export function replySchema(fields: readonly StructureField[]): JSONSchema7 {
  const all = [...fields, { name: "reply", type: "text" } as const];
  return {
    type: "object",
    properties: Object.fromEntries(
      all.map(({ name, type }) => [name, { type: type === "text" ? "string" : type }]),
    ),
    required: all.map(({ name }) => name),
    additionalProperties: false,
  };
}
