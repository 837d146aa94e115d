import type { Rules } from "./rule.ts";

export const rules: Rules = () => {
  const name = "daily-2027-01-01-000000.troupe-backup";
  return {
    "backups.list": ["owner"],
    "backups.start": ["owner"],
    "backups.delete": ["owner", { name }],
    "POST /api/backups": ["owner"],
    "GET /api/backups/:name": ["owner", { params: { name } }],
  };
};
