import type { Rules } from "./rule.ts";

export const rules: Rules = ({ spaceId }) => ({
  "privacy.memberRoles": ["admin", { spaceId }],
  "privacy.nothingPublic": ["admin", { spaceId }],
});
