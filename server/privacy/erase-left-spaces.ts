import { and, desc, eq, inArray, isNotNull, isNull, lte, ne, notExists, type SQL, sql } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import type { Tx } from "../../db/database.ts";
import {
  accounts,
  conversations,
  memberships,
  messages,
  people,
  prompts,
  runs,
  spaces,
  standings,
} from "../../db/schema/index.ts";
import { requireOwner } from "../accounts/actor.ts";
import { TroupeError } from "../errors.ts";
import { dropPrompts } from "../inspector/expire-prompts.ts";
import { among } from "../memory/audience/reach.ts";
import { PlatformError } from "../runs/platform.ts";
import type { Caller, Services } from "../services.ts";
import { findSpace, type Space } from "../spaces/find-space.ts";
import { endOfGrace } from "../spaces/sync-spaces.ts";
import { emptyConversations } from "./erase-conversations.ts";

const PATIENCE_MS = 10_000;
const BATCH = 200;

/** For a space that has no date: one that was left under an earlier version, or by a change of bot. */
export async function scheduleErasure({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireOwner(actor);
  const { name, leftAt } = await findSpace(db, spaceId);
  if (!leftAt) throw new TroupeError("conflict", `${name} is still in use. Remove the bot from it first.`);
  await db
    .update(spaces)
    .set({ eraseAt: endOfGrace() })
    .where(and(eq(spaces.id, spaceId), isNotNull(spaces.leftAt), isNull(spaces.eraseAt)));
}

/** Erases each space from which the bot was removed, once its grace period is over. */
export async function eraseLeftSpaces(services: Services) {
  const { db, log } = services;
  const isDue = lte(spaces.eraseAt, sql`now()`);
  for (const space of await db.select().from(spaces).where(isDue)) {
    if (await mayBeBack(services, space)) continue;
    const here = eq(conversations.spaceId, space.id);
    await emptyConversations(services, here);
    await dropMovedPrompts(services, space.id);
    const stillDue = and(eq(spaces.id, space.id), isDue);
    for (const { id } of await db.select({ id: conversations.id }).from(conversations).where(here))
      while (await db.transaction((tx) => dropNewest(tx, id, stillDue)));

    await db.transaction(async (tx) => {
      const met = await union(
        tx
          .select({ id: messages.personId })
          .from(messages)
          .innerJoin(conversations, and(eq(conversations.id, messages.conversationId), here)),
        tx.select({ id: memberships.personId }).from(memberships).where(eq(memberships.spaceId, space.id)),
        tx.select({ id: standings.personId }).from(standings).where(eq(standings.spaceId, space.id)),
      );
      await tx.delete(spaces).where(stillDue);
      await forgetStrangers(tx, met);
    });
    log.info(`Erased the data of the server ${space.name}, from which the bot was removed.`);
  }
}

/**
 * Deletes a batch of a conversation's messages with their runs, and tells whether more are left. Deleting a large
 * space in one go would hold the embedded database for most of a minute.
 */
async function dropNewest(tx: Tx, conversationId: string, stillDue: SQL | undefined) {
  if ((await tx.$count(spaces, stillDue)) === 0) return false;
  const newest = await tx
    .select({ id: messages.id })
    .from(messages)
    .where(eq(messages.conversationId, conversationId))
    .orderBy(desc(messages.position))
    .limit(BATCH + 1);
  const ids = newest.map(({ id }) => id);
  const [activeLeafId = null] = ids.splice(BATCH);
  // The bot may come back at any moment, and must find a whole conversation.
  await tx.update(conversations).set({ activeLeafId }).where(eq(conversations.id, conversationId));
  await forgetStrangers(
    tx,
    await tx.delete(messages).where(inArray(messages.id, ids)).returning({ id: messages.personId }),
  );
  return activeLeafId !== null;
}

/** Deletes those of these people who are known nowhere any more. */
async function forgetStrangers(tx: Tx, met: { id: string | null }[]) {
  const unknownTo = [accounts, memberships, standings, messages, conversations].map((table) =>
    notExists(tx.select({ one: sql`1` }).from(table).where(eq(table.personId, people.id))),
  );
  // Somebody who has made a choice about their data keeps it, in case they turn up in another space.
  const choseNothing = and(
    eq(people.memoryOff, false),
    eq(people.outOfHistory, false),
    isNull(people.erasedAt),
  );
  const ids = new Set(met.flatMap(({ id }) => id ?? []));
  await tx.delete(people).where(and(among(people.id, [...ids]), choseNothing, ...unknownTo));
}

/** A direct message that has moved to another space outlives this one, and so would the pieces of its prompts. */
async function dropMovedPrompts({ db }: Services, spaceId: string) {
  const itsOwn = inArray(
    prompts.runId,
    db.select({ id: runs.id }).from(runs).where(eq(runs.spaceId, spaceId)),
  );
  const moved = await db
    .selectDistinct({ id: conversations.id })
    .from(prompts)
    .innerJoin(conversations, eq(conversations.id, prompts.conversationId))
    .where(and(itsOwn, ne(conversations.spaceId, spaceId)));
  for (const { id } of moved) await db.transaction((tx) => dropPrompts(tx, id, itsOwn));
}

/** The bot may have been invited again while Troupe was down, so the platform has the last word. */
async function mayBeBack({ platforms }: Services, { platform, platformId }: Space) {
  try {
    const client = await platforms.client(platform ?? "");
    await client.roles(platformId ?? "", AbortSignal.timeout(PATIENCE_MS));
    return true;
  } catch (error) {
    return !(error instanceof PlatformError) || error.retryable;
  }
}
