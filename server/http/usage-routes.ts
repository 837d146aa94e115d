import { exportUsage } from "../usage/export-usage.ts";
import { usageFilterSchema } from "../usage/usage-schema.ts";
import { queryOf, type Route } from "./route.ts";

export const USAGE_ROUTES: Route[] = [
  {
    method: "GET",
    path: "/api/usage/export",
    async handle(caller, request) {
      const { name, bytes } = await exportUsage(caller, usageFilterSchema.parse(queryOf(request)));
      const headers = {
        "content-type": "text/csv; charset=utf-8",
        "content-disposition": `attachment; filename="${name}"`,
        "cache-control": "no-store",
      };
      return new Response(bytes, { headers });
    },
  },
];
