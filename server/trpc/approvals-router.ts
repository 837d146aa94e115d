import { decideApproval, decisionSchema, revokeGrant } from "../tools/approvals/decide-approval.ts";
import { approvalFilter, listApprovals } from "../tools/approvals/list-approvals.ts";
import { byId, procedure, router } from "./procedures.ts";

export const approvalsRouter = router({
  list: procedure.input(approvalFilter.prefault({})).query(({ ctx, input }) => listApprovals(ctx, input)),
  decide: procedure.input(decisionSchema).mutation(({ ctx, input }) => decideApproval(ctx, input)),
  revoke: procedure.input(byId).mutation(({ ctx, input }) => revokeGrant(ctx, input)),
});
