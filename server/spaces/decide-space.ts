import { eq } from "drizzle-orm";
import { spaces } from "../../db/schema/index.ts";
import { requireOwner } from "../accounts/actor.ts";
import { TroupeError } from "../errors.ts";
import type { Caller } from "../services.ts";
import { findSpace, type Space } from "./find-space.ts";

/** Only the owner decides, because it is the owner's model that a server spends. */
export async function decideSpace(
  { db, actor }: Caller,
  input: { spaceId: string; status: Space["status"] },
) {
  requireOwner(actor);
  const space = await findSpace(db, input.spaceId);
  if (!space.platform)
    throw new TroupeError("invalid", `${space.name} is your own server, so it is always accepted.`);
  await db.update(spaces).set({ status: input.status }).where(eq(spaces.id, space.id));
}
