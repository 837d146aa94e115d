import { type ExpressionFields, MAX_EXPRESSION_BYTES } from "@/server/expressions/expression-schema.ts";

export async function uploadExpression(
  spaceId: string,
  file: File | undefined,
  fields: Omit<ExpressionFields, "link">,
) {
  if (!file) throw new Error("Choose a picture first.");
  // The server refuses it too, but a browser that is still sending may not show that answer.
  if (file.size > MAX_EXPRESSION_BYTES) throw new Error("That file is larger than 10 MB. Use a smaller one.");

  const { name, emotion, description, personaIds } = fields;
  const query = new URLSearchParams({ name, emotion, description });
  for (const id of personaIds ?? []) query.append("personaId", id);
  const response = await fetch(`/api/spaces/${spaceId}/expressions?${query}`, { method: "POST", body: file });
  if (response.ok) return;
  // A proxy in front of Troupe may refuse with a page of its own.
  const body = await response.json().catch(() => undefined);
  throw new Error(
    body?.error?.message ?? `The picture was refused with status ${response.status}. Try a smaller one.`,
  );
}
