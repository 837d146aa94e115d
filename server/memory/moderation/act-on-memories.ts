import { randomUUID } from "node:crypto";
import { and, desc, eq, inArray, lte, ne, type SQL } from "drizzle-orm";
import type { z } from "zod";
import { type MemoryState, memories } from "../../../db/schema/index.ts";
import { TroupeError } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { type Cause, changeMemories } from "../facts/change-memories.ts";
import { audit, byStaff, changeInBulk, lockMemories } from "./change-in-bulk.ts";
import { matchFilter } from "./match-filter.ts";
import { type Action, type actSchema, MOST_AT_ONCE, MOST_PINNED } from "./moderation-schema.ts";
import { openView } from "./view.ts";

interface Effect {
  reason: Cause["reason"];
  appliesTo: SQL | undefined;
  set: Partial<Omit<MemoryState, "text">>;
}

const { status, pinned } = memories;

const EFFECTS: Record<Action, Effect> = {
  delete: { reason: "deleted", appliesTo: ne(status, "deleted"), set: { status: "deleted" } },
  restore: {
    reason: "restored",
    appliesTo: inArray(status, ["deleted", "superseded"]),
    set: { status: "active", supersededById: null },
  },
  pin: {
    reason: "pinned",
    appliesTo: and(eq(status, "active"), eq(pinned, false)),
    set: { pinned: true },
  },
  unpin: { reason: "unpinned", appliesTo: eq(pinned, true), set: { pinned: false } },
  approve: { reason: "approved", appliesTo: eq(status, "pending"), set: { status: "active" } },
  reject: { reason: "rejected", appliesTo: eq(status, "pending"), set: { status: "deleted" } },
};

/** Does one thing to some memories, as one batch that can be undone. Those that it does not fit are left alone. */
export async function actOnMemories(
  caller: Caller,
  { spaceId, action, on, versions }: z.infer<typeof actSchema>,
) {
  const view = await openView(caller, spaceId);
  const { reason, appliesTo, set } = EFFECTS[action];
  const cause = { reason, by: byStaff(caller.actor), batchId: randomUUID() };

  return caller.db.transaction(async (tx) => {
    const chosen =
      "ids" in on
        ? on.ids.map((id) => ({ id }))
        : await tx
            .select({ id: memories.id })
            .from(memories)
            .where(and(matchFilter(view, on.filter), lte(memories.seq, on.upTo), appliesTo))
            .orderBy(desc(memories.saidAt), desc(memories.seq))
            .limit(MOST_AT_ONCE + 1);
    const ids = [...new Set(chosen.slice(0, MOST_AT_ONCE).map(({ id }) => id))];
    const locked = await lockMemories(tx, view, ids, appliesTo);
    const fit = locked.filter(({ id, version }) => (versions[id] ?? version) === version);
    if (action === "pin") {
      const already = await tx.$count(memories, and(view.visible, eq(pinned, true), eq(status, "active")));
      if (already + fit.length > MOST_PINNED) {
        throw new TroupeError(
          "too_large",
          `At most ${MOST_PINNED} memories can be pinned, and ${already} are. Choose fewer, or unpin some.`,
        );
      }
    }
    if (action === "approve") {
      // Oldest first, and by the path that also retires what each fact replaces.
      const edits = fit.toSorted((a, b) => a.seq - b.seq).map(({ id }) => ({ id, set }));
      await changeMemories(caller, tx, edits, cause);
    } else await changeInBulk(caller, tx, fit, set, cause);
    await audit(tx, caller.actor, reason, fit);
    return {
      batchId: cause.batchId,
      changed: fit.length,
      left: ids.length - fit.length,
      more: chosen.length > MOST_AT_ONCE,
    };
  });
}
