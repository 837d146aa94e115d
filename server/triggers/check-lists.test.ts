import { expect, test } from "vitest";
import { resolveSettings } from "../settings/resolve-settings.ts";
import { checkLists } from "./check-lists.ts";

const who = (people, roles = []) => ({
  people: people.map((id) => ({ id })),
  roles: roles.map((id) => ({ id })),
});

test.each([
  ["no list", [{}], ["regulars"], undefined],
  ["an allowed role", [{ allow: who([], ["regulars"]) }], ["regulars"], undefined],
  ["another's allowance", [{ allow: who(["bo"]) }], [], "not_allowed"],
  [
    "a denial over an allowance",
    [{ deny: who([], ["muted"]) }, { allow: who(["ada"]) }],
    ["muted"],
    "denied",
  ],
  ["a denial under a narrower list", [{ deny: who(["ada"]) }, { deny: who(["bo"]) }], [], "denied"],
  ["a channel that is open to all", [{ allow: who(["bo"]) }, { allow: who([]) }], [], undefined],
  ["unknown roles and a denied one", [{ deny: who([], ["muted"]) }], undefined, "roles_unknown"],
  ["unknown roles and an allowed one", [{ allow: who([], ["regulars"]) }], undefined, "roles_unknown"],
  ["unknown roles that do not matter", [{ allow: who(["ada"], ["regulars"]) }], undefined, undefined],
])("%s", (_, values, roleIds, reason) => {
  const layers = values.map((one) => ({ name: "a place", values: one }));
  expect(checkLists({ layers, ...resolveSettings(layers) }, { userIds: ["ada"], roleIds })).toBe(reason);
});
