import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  const key = (role: string) => ({ spaceId, role, name: "A script" });
  const ownersKey = await t.api.apiKeys.create.mutate({ spaceId, name: "The owner's" });
  const { data } = await (await t.request("/v1/models")).json();
  const model = data.find(({ owned_by }) => owned_by === "Tavern").id;
  return {
    "apiKeys.list": ["self", { spaceId }],
    "apiKeys.create": ["member", key("member")],
    "apiKeys.create, for a moderator": ["moderator", key("moderator")],
    "apiKeys.create, for an admin": ["admin", key("admin")],
    "apiKeys.revoke, of somebody else": ["admin", { id: ownersKey.id }],
    "GET /v1/models": ["self"],
    "GET /v1/models/:id": ["member", { params: { id: model } }],
    "POST /v1/chat/completions": [
      "member",
      { body: JSON.stringify({ model, messages: [{ role: "user", content: "Hello" }] }) },
    ],
  };
};
