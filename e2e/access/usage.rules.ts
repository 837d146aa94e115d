import type { Rules } from "./rule.ts";

export const rules: Rules = ({ spaceId }) => ({
  "usage.report": ["admin", { spaceId, period: "7d" }],
  "usage.report, of the installation": ["owner", { period: "7d" }],
  "usage.forecast": ["admin", { spaceId }],
  "usage.forecast, of the installation": ["owner", {}],
  "GET /api/usage/export": ["admin", { query: { spaceId } }],
  "GET /api/usage/export, of the installation": ["owner"],
});
