import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId, personaId, chatId }) => {
  const feedback = { kind: "reward", reason: "Short answers" } as const;
  const { id } = await t.api.conditioning.add.mutate({ spaceId, personaId, ...feedback });
  return {
    "chat.command": ["nobody", { id: chatId, name: "why" }],
    "conditioning.list": ["admin", { spaceId }],
    "conditioning.add": ["admin", { spaceId, personaId, ...feedback }],
    "conditioning.update": ["admin", { id, version: 1, ...feedback }],
    "conditioning.delete": ["admin", { id }],
    "conditioning.restore": ["admin", { id }],
  };
};
