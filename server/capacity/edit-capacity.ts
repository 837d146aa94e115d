import { eq } from "drizzle-orm";
import { capacity } from "../../db/schema/index.ts";
import { requireOwner } from "../accounts/actor.ts";
import { unconflicted } from "../errors.ts";
import type { Caller } from "../services.ts";
import type { Capacity } from "./capacity-schema.ts";

export async function setCapacity({ db, actor, events }: Caller, input: Capacity) {
  requireOwner(actor);
  const set = { ...input, version: input.version + 1 };
  await db.transaction(async (tx) => {
    const saved = await tx
      .insert(capacity)
      .values(set)
      .onConflictDoUpdate({ target: capacity.only, set, setWhere: eq(capacity.version, input.version) })
      .returning();
    unconflicted(saved, "these limits");
    await events.publish(tx, "capacity");
  });
  return set;
}
