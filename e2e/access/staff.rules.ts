import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId }) => {
  const invite = { name: "Bo", grants: [{ spaceId, role: "moderator" as const }] };
  const { id } = await t.api.staff.invite.mutate(invite);
  await t.signedInAs({ [spaceId]: "member" });
  const [account] = await t.api.staff.accounts.query();
  return {
    "staff.list": ["admin", { spaceId }],
    "staff.roles": ["admin", { spaceId }],
    "staff.people": ["admin", { spaceId, search: "a" }],
    "staff.audit": ["admin", { spaceId }],
    "staff.audit, of the installation": ["owner", {}],
    "staff.invites": ["owner"],
    "staff.invite": ["owner", invite],
    "staff.revokeInvite": ["owner", { id }],
    "staff.accounts": ["owner"],
    "staff.setRole": ["owner", { accountId: account.id, spaceId, role: "admin" }],
    "staff.removeAccount": ["owner", { id: account.id }],
  };
};
