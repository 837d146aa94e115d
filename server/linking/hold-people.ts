import { and, inArray, isNull } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { invites, linkRequests, people, runs } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import { involving } from "./link-requests.ts";

/**
 * Keeps people still while their rows are joined or split. Nothing new can refer to them, and no reply to them can
 * start. One that is being written has read who they are, so it must end first.
 */
export async function holdPeople(tx: Tx, personIds: string[]) {
  const held = await tx
    .select()
    .from(people)
    .where(inArray(people.id, personIds))
    .orderBy(people.id)
    .for("update");
  if (held.some(({ erasing }) => erasing))
    throw new TroupeError("conflict", "An erasure of your data is still under way. Try again in a moment.");
  const open = await tx
    .select({ state: runs.state })
    .from(runs)
    .where(and(inArray(runs.personId, personIds), isNull(runs.endedAt)))
    .for("no key update");
  if (open.some(({ state }) => state === "in_progress"))
    throw new TroupeError(
      "conflict",
      "A persona is still answering you. Let it finish or stop it, then try again.",
    );

  // What was offered to them as they were must not open what they become.
  await tx.delete(linkRequests).where(involving(personIds));
  await tx.delete(invites).where(inArray(invites.personId, personIds));
  return held;
}
