import { and, eq, gt, or, sql } from "drizzle-orm";
import type { Db } from "../../../db/database.ts";
import { approvals } from "../../../db/schema/index.ts";
import type { Run } from "../../runs/run-state.ts";
import type { LoggedCall } from "../flow/call-log.ts";
import type { Offer } from "../tool.ts";

export type Approval = typeof approvals.$inferSelect;
export type ApprovalRequest = Pick<
  Approval,
  "id" | "tool" | "label" | "fingerprint" | "decider" | "input" | "sourceMessageIds" | "sourcePersonIds"
>;

const NOT_RUN = "so the tool was not run. Do not ask again. Tell the person, and answer without it.";

/** Undefined if a call may go ahead. Otherwise what the model is told instead, or what staff must be asked. */
export async function checkApproval(
  db: Db,
  run: Run,
  { offer, logged, input }: { offer: Offer; logged: LoggedCall; input: unknown },
): Promise<{ text: string } | { ask: ApprovalRequest } | undefined> {
  if (offer.policy === "allow" && run.resumes === 0) return undefined;
  const { label, decider, fingerprint = null } = offer;
  const tool = offer.tool.name;
  const exact = JSON.stringify(input);
  const known = await db
    .select()
    .from(approvals)
    .where(
      and(
        eq(approvals.conversationId, run.conversationId),
        eq(approvals.tool, tool),
        or(eq(approvals.runId, run.id), gt(approvals.grantedUntil, sql`now()`)),
      ),
    );

  const stillFits = (one: Approval) => one.decider === decider && one.fingerprint === fingerprint;
  const own = known.find(({ id }) => id === logged.id);
  if (own?.state === "allowed") {
    const isSame = own.input === exact && stillFits(own);
    return isSame
      ? undefined
      : { text: `The tool or its rules changed while it waited for approval, ${NOT_RUN}` };
  }
  // One no holds for the whole reply, or a model could wear staff down by asking again.
  const refused = known.find(({ runId, state }) => runId === run.id && state !== "allowed");
  if (refused) {
    return {
      text: `${refused.state === "denied" ? "Staff denied this" : "Nobody approved this in time"}, ${NOT_RUN}`,
    };
  }
  const isGranted = known.some(
    (one) => stillFits(one) && one.grantedUntil !== null && one.grantedUntil > new Date(),
  );
  if (offer.policy === "allow" || isGranted) return undefined;
  const { messageIds: sourceMessageIds, personIds: sourcePersonIds } = logged.sources;
  const subject = { id: logged.id, tool, label, fingerprint, decider, input: exact };
  return { ask: { ...subject, sourceMessageIds, sourcePersonIds } };
}
