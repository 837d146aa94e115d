import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  const create = () => t.api.presets.create.mutate({ spaceId, name: "Plain" });
  const { id } = await create();
  return {
    "presets.list": ["admin", { spaceId }],
    "presets.get": ["admin", { id }],
    "presets.countTokens": ["admin", { spaceId, prompts: [{ id: "main", content: "Be brief." }] }],
    "presets.tryScript": ["admin", { spaceId, script: { find: "a" }, text: "a" }],
    "presets.create": ["admin", { spaceId, name: "Another" }],
    "presets.update": ["admin", async () => ({ ...(await create()), name: "Renamed", preset: {} })],
    "presets.duplicate": ["admin", { id }],
    "presets.delete": ["admin", create],
    "presets.restore": ["admin", { id }],
  };
};
