import { expect, test } from "vitest";
import { platformRole } from "./platform-role.ts";

test.each([
  [true, [], null, "admin"],
  [true, ["mods"], "member", "admin"],
  [false, ["other", "mods"], "member", "moderator"],
  [false, ["Mods"], null, "member"],
  [false, ["mods"], "admin", "admin"],
] as const)("managing: %s, roles: %j, granted: %s, makes %s", (managesSpace, roleIds, granted, role) => {
  expect(platformRole({ managesSpace, roleIds: [...roleIds] }, [{ id: "mods", name: "Mods" }], granted)).toBe(
    role,
  );
});
