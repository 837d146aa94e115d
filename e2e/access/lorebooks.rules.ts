import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId, personaId }) => {
  const book = { name: "Cellar" };
  const { id } = await t.api.lorebooks.create.mutate({ spaceId, book });
  return {
    "lorebooks.list": ["admin", { spaceId }],
    "lorebooks.get": ["admin", { id }],
    "lorebooks.create": ["admin", { spaceId, book }],
    "lorebooks.update": ["admin", { id, version: 1, book }],
    "lorebooks.duplicate": ["admin", { id }],
    "lorebooks.attach": ["admin", { id, personaId }],
    "lorebooks.detach": ["admin", { id, personaId }],
    "lorebooks.review": ["admin", { spaceId, entries: [{ content: "Wine" }] }],
    "lorebooks.try": ["admin", { id, message: "Hello" }],
    "lorebooks.delete": ["admin", { id }],
    "lorebooks.restore": ["admin", { id }],
  };
};
