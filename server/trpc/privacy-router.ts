import { findNothingPublic, listMemberRoles } from "../memory/audience/member-roles.ts";
import { bySpace, procedure, router } from "./procedures.ts";

export const privacyRouter = router({
  memberRoles: procedure.input(bySpace).query(({ ctx, input }) => listMemberRoles(ctx, input, ctx.signal)),
  nothingPublic: procedure
    .input(bySpace)
    .query(({ ctx, input }) => findNothingPublic(ctx, input, ctx.signal)),
});
