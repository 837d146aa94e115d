import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  const { id } = await t.api.myMemories.add.mutate({ spaceId, text: "I keep bees" });
  const line = { id: "1", author: "Ada", text: "The ferry leaves at noon", at: null };
  return {
    "myMemories.servers": ["self"],
    "myMemories.list": ["self", { spaceId, kind: "fact" }],
    "myMemories.add": ["member", { spaceId, text: "I like tea" }],
    "myMemories.correct": ["nobody", { id, version: 1, text: "I keep wasps" }],
    "myMemories.share": ["nobody", { id, shared: true }],
    "myMemories.forget": ["nobody", { id }],
    "journal.openServer": ["owner", { name: "Tavern" }],
    "journal.import": ["admin", { spaceId, lines: [line] }],
    "journal.index": ["admin", { spaceId }],
    "journal.search": ["admin", { spaceId, query: "ferry", limit: 5 }],
  };
};
