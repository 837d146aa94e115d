import type { Rules } from "./rule.ts";

export const rules: Rules = () => ({
  "GET /api/metrics": ["owner"],
  "GET /api/doctor": ["nobody"],
});
