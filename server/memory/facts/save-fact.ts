import { randomUUID } from "node:crypto";
import { and, eq, inArray, isNull, or, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { factChecks, memories, people } from "../../../db/schema/index.ts";
import { found, TroupeError } from "../../errors.ts";
import type { Services } from "../../services.ts";
import { withinReach } from "../audience/reach.ts";
import type { Memory, NewMemory } from "../memory.ts";
import { addMemories, MEMORY_COLUMNS } from "../store-memories.ts";
import { type Cause, changeMemories, recordChange } from "./change-memories.ts";
import { compareFacts } from "./compare-facts.ts";
import { factText, MAX_FACTS_ABOUT_PERSON, MAX_FACTS_ABOUT_SERVER } from "./fact-schema.ts";
import { mayReplace, reachOfMemory } from "./may-replace.ts";

export interface NewFact extends Omit<NewMemory, "kind" | "writtenBy" | "status" | "replacesIds"> {
  writtenBy: NonNullable<Memory["writtenBy"]>;
  status?: "active" | "pending";
}

export interface SavedFact {
  /** `known` means that `fact` was there already, and nothing was added. */
  outcome: "saved" | "pending" | "known";
  fact: Memory;
  batchId: string;
  /** What it supersedes, or will once approved. This and `standing` hold only what its own readers may see. */
  replaced: Memory[];
  /** What it contradicts but may not supersede. */
  standing: Memory[];
}

export const isAbout = (aboutId: string | null) =>
  and(eq(memories.kind, "fact"), aboutId ? eq(memories.aboutId, aboutId) : isNull(memories.aboutId));

/** Facts about one subject are weighed against each other one at a time. */
export const lockSubject = (tx: Tx, spaceId: string, aboutId: string | null) =>
  tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`facts:${spaceId}:${aboutId}`}))`);

/**
 * The only way to add a fact. It merges with one that says the same, and supersedes those that it contradicts
 * or that `replaces` names. The caller has checked access, and chosen the audience.
 */
export async function saveFact(
  services: Services,
  tx: Tx,
  given: NewFact,
  { replaces = [], batchId = randomUUID() }: { replaces?: string[]; batchId?: string } = {},
): Promise<SavedFact> {
  const { spaceId, aboutId = null, personaId, channelId = null, privateTo = null, shared = false } = given;
  const parsed = factText.safeParse(given.text);
  if (!parsed.success) throw new TroupeError("invalid", parsed.error.issues[0]?.message ?? "");
  const text = parsed.data.replace(/\s+/g, " ");
  const name = aboutId && (await nameToRemember(tx, aboutId));
  await lockSubject(tx, spaceId, aboutId);
  const reach = await reachOfMemory(tx, { spaceId, channelId, privateTo, shared });
  const kept = await tx
    .select({ ...MEMORY_COLUMNS, visible: sql<boolean>`coalesce(${withinReach(reach, memories)}, false)` })
    .from(memories)
    .where(
      and(
        eq(memories.spaceId, spaceId),
        isAbout(aboutId),
        inArray(memories.status, ["active", "pending"]),
        personaId ? or(isNull(memories.personaId), eq(memories.personaId, personaId)) : undefined,
      ),
    );
  const sources = { messageIds: given.sourceMessageIds, personIds: given.sourcePersonIds };
  const by = { kind: given.writtenBy, personId: given.authorId ?? null };
  const cause = (reason: Cause["reason"]) => ({ reason, by, batchId, sources });
  const weighed = kept.map((old) => ({ ...old, verdict: compareFacts(old.text, text, name) }));

  const same = weighed.find(
    (old) =>
      old.verdict === "same" &&
      old.visible &&
      (personaId || !old.personaId) &&
      (old.status === "active" || given.status === "pending") &&
      (old.pinned || !given.pinned),
  );
  if (same) return { outcome: "known", fact: same, batchId, replaced: [], standing: [] };

  const rivals = weighed.filter((old) => old.verdict || replaces.includes(old.id));
  const limit = aboutId ? MAX_FACTS_ABOUT_PERSON : MAX_FACTS_ABOUT_SERVER;
  // Only what its readers can see is counted, so that nobody fills the server's share from a private chat.
  if (kept.filter((old) => old.visible).length >= limit + (rivals.length > 0 ? 1 : 0)) {
    const whom = aboutId ? "one person" : "a server";
    throw new TroupeError("too_large", `At most ${limit} facts are kept about ${whom}. Forget one first.`);
  }

  // What all personas knew stays known to all when one of them learns better.
  const forAll = !privateTo && rivals.some((old) => old.visible && !old.personaId);
  const added = await addMemories(services, tx, [
    { ...given, kind: "fact", text, personaId: forAll ? null : personaId },
  ]);
  const fact = found(added, "fact");
  await recordChange(tx, null, fact, cause("saved"));
  await tx.insert(factChecks).values({ memoryId: fact.id });

  const replaced: Memory[] = [];
  const standing: Memory[] = [];
  const pending = fact.status === "pending";
  for (const old of rivals) {
    if (!(await mayReplace(tx, fact, old))) {
      if (old.visible && old.verdict !== "same" && old.status === "active") standing.push(old);
      continue;
    }
    if (old.visible) replaced.push(old);
    if (pending) continue;
    const set = { status: "superseded", supersededById: fact.id } as const;
    const why = cause(old.verdict === "same" ? "merged" : "replaced");
    // A batch is shown to whoever can see the new fact, so a narrower one changes outside it.
    await changeMemories(
      services,
      tx,
      [{ id: old.id, set }],
      old.visible ? why : { ...why, batchId: undefined },
    );
  }
  if (pending && replaced.length > 0) {
    const replacesIds = replaced.map(({ id }) => id);
    await tx.update(memories).set({ replacesIds }).where(eq(memories.id, fact.id));
  }
  return { outcome: pending ? "pending" : "saved", fact, batchId, replaced, standing };
}

async function nameToRemember(tx: Tx, personId: string) {
  const { name, memoryOff } = found(await tx.select().from(people).where(eq(people.id, personId)), "person");
  if (!memoryOff) return name;
  throw new TroupeError("forbidden", `${name} has turned memory off, so nothing is kept about them.`);
}
