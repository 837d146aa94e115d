import { exportPerson } from "../privacy/export-person.ts";
import type { Route } from "./route.ts";

export const PRIVACY_ROUTES: Route[] = [
  {
    method: "GET",
    path: "/api/privacy/export",
    async handle(caller) {
      const { name, mediaType, bytes } = await exportPerson(caller);
      const headers = {
        "content-type": mediaType,
        "content-disposition": `attachment; filename="${name}"`,
        "cache-control": "no-store",
      };
      return new Response(bytes, { headers });
    },
  },
];
