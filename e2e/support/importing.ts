import { expect } from "vitest";
import type { ImportResult } from "../../server/imports/import-schema.ts";
import type { startInProcess } from "./in-process.ts";

type Query = Record<string, string>;

/** The import and export routes of the home space, as the owner. */
export function importing({ request, homeId }: Awaited<ReturnType<typeof startInProcess>>) {
  const post = (route: string, file: Uint8Array, query: Query = {}) =>
    request(`/api/spaces/${homeId}/imports${route}?${new URLSearchParams(query)}`, {
      method: "POST",
      body: new Uint8Array(file),
    });
  return {
    post,
    async upload(file: Uint8Array, query?: Query): Promise<ImportResult> {
      const result = await (await post("", file, query)).json();
      expect(result.error).toBeUndefined();
      return result;
    },
    async download(path: string) {
      const response = await request(path);
      expect(response.status).toBe(200);
      return Buffer.from(await response.arrayBuffer());
    },
  };
}
