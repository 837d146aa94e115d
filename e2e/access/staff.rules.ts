import { personOfIdentity } from "../../server/accounts/person-of-identity.ts";
import { knock } from "../../server/waiting/knock.ts";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  const invite = { name: "Bo", grants: [{ spaceId, role: "moderator" as const }] };
  const { id } = await t.api.staff.invite.mutate(invite);
  await t.signedInAs({ [spaceId]: "member" });
  const [account] = await t.api.staff.accounts.query();
  await t.db.transaction(async (tx) => {
    await personOfIdentity(tx, "discord", { id: "stranger", name: "Stranger" });
    await knock(tx, "discord", "stranger");
  });
  return {
    "staff.list": ["admin", { spaceId }],
    "staff.roles": ["admin", { spaceId }],
    "staff.people": ["admin", { spaceId, search: "a" }],
    "staff.audit": ["admin", { spaceId }],
    "staff.audit, of the installation": ["owner", {}],
    "staff.invites": ["owner"],
    "staff.invite": ["owner", invite],
    "staff.revokeInvite": ["owner", { id }],
    "staff.waiting": ["owner", {}],
    "staff.decideWaiting": ["owner", { platform: "discord", userId: "stranger", status: "accepted" }],
    "staff.accounts": ["owner"],
    "staff.setRole": ["owner", { accountId: account.id, spaceId, role: "admin" }],
    "staff.removeAccount": ["owner", { id: account.id }],
  };
};
