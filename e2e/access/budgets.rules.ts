import { randomUUID } from "node:crypto";
import type { Rules } from "./rule.ts";

export const rules: Rules = ({ t, spaceId }) => {
  // Each is for a role that nobody holds, so that it stops no other call.
  const fresh = () =>
    ({
      limit: {
        ...{ spaceId, scope: "role_pool", role: { id: randomUUID(), name: "Nobody" } },
        ...{ measure: "replies", period: "day", hard: 1 },
      },
    }) as const;
  return {
    "budgets.list": ["admin", { spaceId }],
    "budgets.alerts": ["self"],
    "budgets.people": ["admin", { spaceId, search: "" }],
    "budgets.proposal": ["owner"],
    "budgets.ownWarning": ["member", { spaceId }],
    "budgets.save": ["admin", fresh],
    "budgets.remove": ["admin", () => t.api.budgets.save.mutate(fresh())],
  };
};
