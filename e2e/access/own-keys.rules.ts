import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  const provider = { name: "Ours", kind: "openai-compatible", baseUrl: t.model.url, key: "any-key" };
  const model = { name: t.model.modelId, contextWindow: 8192 };
  await t.api.models.connect.mutate({ provider: { ...provider, offered: true }, model });
  const connect = () => t.api.models.connect.mutate({ spaceId, provider, model });
  const { providerId, modelId } = await connect();
  return {
    "models.list, a server's own": ["admin", { spaceId }],
    "models.describe, a server's own": ["admin", { spaceId, kind: "openai", name: "gpt-4o" }],
    "models.uses, a server's own": ["admin", { providerId }],
    "models.test, a server's own": ["admin", { ...provider, spaceId }],
    "models.try, a server's own": ["admin", { id: modelId }],
    "models.connect, a server's own": ["admin", { spaceId, provider, model }],
    "models.updateProvider, a server's own": ["admin", { id: providerId, version: 1, provider }],
    "models.add, a server's own": ["admin", { providerId, model: { ...model, name: "other" } }],
    "models.update, a server's own": ["admin", { id: modelId, version: 1, model }],
    "models.remove, a server's own": ["admin", { id: (await connect()).modelId }],
    "models.removeProvider, a server's own": ["admin", { id: (await connect()).providerId }],
  };
};
