import { randomUUID } from "node:crypto";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId, personaId }) => {
  const add = () => t.api.memories.add.mutate({ spaceId, text: randomUUID() });
  const [{ id, batchId }, other] = [await add(), await add()];
  const facts = [id, other.id].map((id) => ({ id, version: 1 }));
  return {
    "memories.status": ["moderator", { spaceId }],
    "memories.list": ["moderator", { spaceId }],
    "memories.get": ["moderator", { spaceId, id }],
    "memories.places": ["moderator", { spaceId }],
    "memories.people": ["moderator", { spaceId }],
    "memories.changes": ["moderator", { spaceId }],
    "memories.try": ["moderator", { spaceId, personaId, channelId: null, message: "Hello" }],
    "memories.planMerge": ["moderator", { spaceId, ids: [id, other.id] }],
    "memories.add": ["moderator", { spaceId, text: "The cellar is dry." }],
    "memories.edit": ["moderator", { spaceId, id, version: 1, text: "The cellar is wet." }],
    "memories.act": ["moderator", { spaceId, action: "pin", on: { ids: [id] } }],
    "memories.merge": ["moderator", { spaceId, facts, text: "The cellar is damp." }],
    "memories.undo": ["moderator", { spaceId, batchId }],
  };
};
