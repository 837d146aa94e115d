import { and, eq } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { linkRequests } from "../../db/schema/index.ts";
import { record } from "../audit/record.ts";
import { TroupeError } from "../errors.ts";
import type { Services } from "../services.ts";
import { searchSpaces } from "../staff/check-standing.ts";
import { labelOf } from "./describe-person.ts";
import { findRequest, lockLinking, requireLinkable, type Side } from "./link-requests.ts";
import { mergePeople } from "./merge-people.ts";
import { settleDirectSpace } from "./settle-direct-space.ts";

/**
 * One side's yes to the request that it was shown. The taker's comes first, and the issuer's makes the link. So
 * neither opening somebody's link nor handing over a code is enough to lose an account.
 */
export async function confirmLink(services: Services, side: Side, id: string, signal: AbortSignal) {
  const { db } = services;
  const { isIssuer, issuerId, takerId, takenOn } = await awaitingYes(db, side, id);
  if (!isIssuer) {
    await db
      .update(linkRequests)
      .set({ state: "agreed" })
      .where(and(eq(linkRequests.id, id), eq(linkRequests.state, "entered")));
    return null;
  }

  await Promise.all([issuerId, takerId].map((personId) => searchSpaces(services, personId, signal)));
  return db.transaction(async (tx) => {
    await lockLinking(tx);
    await awaitingYes(tx, side, id);
    await requireLinkable(services, tx, issuerId, takerId);
    const personId = await mergePeople(services, tx, [issuerId, takerId]);
    const summary = `linked their ${labelOf(services, side.on)} and ${labelOf(services, takenOn)} accounts`;
    await record(tx, { personId, via: "session" }, { action: "staff", summary });
    return { outcome: await settleDirectSpace(services, tx, personId) };
  });
}

async function awaitingYes(db: Queryable, side: Side, id: string) {
  const request = await findRequest(db, side);
  if (request?.id !== id || !request.takerId || !request.takenOn)
    throw new TroupeError(
      "not_found",
      "That link has expired or was cancelled. Begin again with a new code.",
    );
  if (!request.isMyTurn)
    throw new TroupeError("conflict", "It waits for your other account. Confirm it there.");
  return { ...request, takerId: request.takerId, takenOn: request.takenOn };
}
