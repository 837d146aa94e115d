import { expect, test } from "vitest";
import { ROUTES } from "../http/routes.ts";
import { appRouter } from "../trpc/router.ts";
import { AUDITED, SELF_AUDITED, UNAUDITED } from "./audited-calls.ts";

test("every write says how it appears in the audit log, or that it does not", () => {
  const writes = [
    ...Object.entries(appRouter._def.procedures).flatMap(([path, { _def }]) =>
      _def.type === "mutation" ? path : [],
    ),
    ...ROUTES.flatMap(({ method, path }) => (method === "GET" ? [] : `${method} ${path}`)),
  ];
  const listed = [...Object.keys(AUDITED), ...SELF_AUDITED, ...UNAUDITED];
  const covers = (name, write) => (name.endsWith(".") ? write.startsWith(name) : write === name);
  expect(writes.filter((write) => !listed.some((name) => covers(name, write)))).toEqual([]);
  expect(listed.filter((name) => !writes.some((write) => covers(name, write)))).toEqual([]);
});
