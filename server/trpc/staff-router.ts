import { z } from "zod";
import { listEntries } from "../audit/list-entries.ts";
import { topicSchema } from "../audit/topics.ts";
import { byPlatform } from "../linking/link-schemas.ts";
import { listRoles, searchPeople } from "../staff/directory.ts";
import { createInvite, listInvites, revokeInvite } from "../staff/invites.ts";
import { listStaff } from "../staff/list-staff.ts";
import { listAccounts, removeAccount, setGrant } from "../staff/local-accounts.ts";
import { grantSchema, inviteSchema } from "../staff/staff-schemas.ts";
import { textUpTo } from "../text.ts";
import { decideWaiting, decisionSchema } from "../waiting/decide-waiting.ts";
import { listWaiting } from "../waiting/list-waiting.ts";
import { byId, bySpace, procedure, router } from "./procedures.ts";

const search = textUpTo(200).trim().default("");

export const staffRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listStaff(ctx, input)),
  roles: procedure.input(bySpace).query(({ ctx, input }) => listRoles(ctx, input, ctx.signal)),
  people: procedure
    .input(bySpace.extend({ search }))
    .query(({ ctx, input }) => searchPeople(ctx, input, ctx.signal)),
  invites: procedure.query(({ ctx }) => listInvites(ctx)),
  invite: procedure.input(inviteSchema).mutation(({ ctx, input }) => createInvite(ctx, input)),
  revokeInvite: procedure.input(byId).mutation(({ ctx, input }) => revokeInvite(ctx, input)),
  accounts: procedure.query(({ ctx }) => listAccounts(ctx)),
  setRole: procedure.input(grantSchema).mutation(({ ctx, input }) => setGrant(ctx, input)),
  removeAccount: procedure.input(byId).mutation(({ ctx, input }) => removeAccount(ctx, input)),
  waiting: procedure
    .input(byPlatform.partial().default({}))
    .query(({ ctx, input }) => listWaiting(ctx, input)),
  decideWaiting: procedure.input(decisionSchema).mutation(({ ctx, input }) => decideWaiting(ctx, input)),
  audit: procedure
    .input(bySpace.partial().extend({ topic: topicSchema.optional(), search, cursor: z.int().nullish() }))
    .query(({ ctx, input }) => listEntries(ctx, input)),
});
