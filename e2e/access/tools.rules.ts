import type { Rules } from "./rule.ts";

export const rules: Rules = ({ spaceId }) => {
  const rule = { tool: "run_javascript", policy: "ask" };
  return {
    "tools.list": ["admin", { spaceId }],
    "tools.list, for all servers": ["owner", {}],
    "tools.setPolicy": ["admin", { scope: { spaceId }, ...rule }],
    "tools.setPolicy, for all servers": ["owner", { scope: {}, ...rule }],
    "tools.exceptions": ["admin", { spaceId }],
    "tools.commands": ["owner"],
    "tools.saveCommands": ["owner", { tier: "off", programs: [], spaceIds: [], version: 0 }],
  };
};
