import type { Rules } from "./rule.ts";

export const rules: Rules = ({ spaceId }) => ({
  "spaces.list": ["self"],
  "spaces.channels": ["admin", { spaceId }],
  "spaces.health": ["admin", { spaceId }],
  "spaces.decide": ["owner", { spaceId, status: "declined" }],
  "spaces.erase": ["owner", { spaceId }],
  "settings.thoughtChannels": ["admin", { spaceId }],
  "settings.get": ["admin", { spaceId }],
  "settings.update": ["admin", { scope: { spaceId }, set: { historySize: 10 } }],
  "settings.update, for the installation": ["owner", { scope: {}, set: { historySize: 10 } }],
});
