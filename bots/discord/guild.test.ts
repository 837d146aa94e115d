import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Guild } from "./guild.ts";
import { permissionsOf } from "./permissions.ts";

const [ADMINISTRATOR, VIEW] = ["8", "1024"];
const ROLES = ["everyone", "a", "b", "c"];
const bits = fc.constantFrom("0", VIEW);

test("a channel's exceptions say of anyone what Discord's own permissions do", async () => {
  const permissions = fc.array(fc.constantFrom("0", "0", VIEW, VIEW, ADMINISTRATOR), {
    minLength: 4,
    maxLength: 4,
  });
  const overwrites = fc.uniqueArray(
    fc.record({ id: fc.constantFrom(...ROLES, "ada"), allow: bits, deny: bits }),
    {
      selector: ({ id }) => id,
    },
  );
  const owner = fc.constantFrom("ada", "bo", "bo", "bo");
  await fc.assert(
    fc.property(
      permissions,
      overwrites,
      fc.subarray(ROLES.slice(1)),
      owner,
      (granted, permission_overwrites, roles, owner_id) => {
        const channel = { id: "hall", type: 0, permission_overwrites };
        const all = ROLES.map((id, index) => ({ id, name: id, permissions: granted[index] }));
        const guild = { id: "everyone", name: "Tavern", owner_id, roles: all, channels: [channel] };
        const [{ access, restricted }] = new Guild(guild).toSpace().channels;
        const reads = access.find(({ id }) => ["ada", ...roles].includes(id))?.reads ?? !restricted;
        expect(reads).toBe((permissionsOf(guild, { id: "ada", roles }, channel) & BigInt(VIEW)) !== 0n);
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});
