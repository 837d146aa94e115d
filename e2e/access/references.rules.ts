import { randomUUID } from "node:crypto";
import type { Rules } from "./rule.ts";

export const rules: Rules = ({ t, spaceId, chatId }) => {
  const engine = { kind: "searxng", url: t.model.url };
  return {
    "web.allowed": ["owner"],
    "web.saveAllowed": ["owner", { entries: [], version: 0 }],
    "web.search": ["owner"],
    "web.saveSearch": ["owner", engine],
    "web.testSearch": ["owner", engine],
    "web.removeSearch": ["owner"],
    "workspaces.list": ["owner"],
    "workspaces.add": ["owner", { spaceId, name: "rules", path: import.meta.dirname, role: "member" }],
    "workspaces.setRole": ["owner", { id: randomUUID(), role: "member" }],
    "workspaces.remove": ["owner", { id: randomUUID() }],
    "workspaces.complete": ["nobody", { chatId, typed: "" }],
  };
};
