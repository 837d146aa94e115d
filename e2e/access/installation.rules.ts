import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  const [{ id: providerId, models }] = (await t.api.models.list.query()).providers;
  const provider = { name: "Local", kind: "openai-compatible", baseUrl: t.model.url };
  const model = { name: "other", contextWindow: 8192 };
  const bot = { platform: "discord", token: "token" };
  return {
    "GET /api/health": ["anyone"],
    "GET /api/trpc/:procedures": ["self", { params: { procedures: "accounts.me" } }],
    "POST /api/trpc/:procedures": [
      "self",
      { params: { procedures: "accounts.me" }, headers: { "content-type": "application/json" }, body: "{}" },
    ],
    overview: ["owner"],
    "capacity.get": ["owner"],
    "capacity.set": ["owner", { atOncePerWorker: 500, waitingPerSpace: 500, waitingInAll: 5000, version: 0 }],
    "bots.platforms": ["owner"],
    "bots.get": ["owner", bot],
    "bots.connect": ["owner", bot],
    "bots.reconnect": ["owner", bot],
    "bots.disconnect": ["owner", bot],
    "models.list": ["owner"],
    "models.outages": ["self"],
    "models.allowances": ["owner"],
    "models.allow": ["owner", { spaceId, modelIds: null }],
    "models.describe": ["owner", { kind: "openai", name: "gpt-4o" }],
    "models.uses": ["owner", { modelId: models[0].id }],
    "models.choices": ["admin", { spaceId }],
    "models.test": ["owner", provider],
    "models.try": ["owner", { id: models[0].id }],
    "models.connect": ["owner", { provider, model }],
    "models.updateProvider": ["owner", { id: providerId, version: 1, provider }],
    "models.removeProvider": ["owner", { id: providerId }],
    "models.add": ["owner", { providerId, model }],
    "models.update": ["owner", { id: models[0].id, version: 1, model }],
    "models.remove": ["owner", { id: models[0].id }],
  };
};
