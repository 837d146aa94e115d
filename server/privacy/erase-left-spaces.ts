import { and, eq, inArray, isNotNull, isNull, lte, ne, notExists, sql } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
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
    const met = await union(
      db
        .select({ id: messages.personId })
        .from(messages)
        .innerJoin(conversations, and(eq(conversations.id, messages.conversationId), here)),
      db.select({ id: memberships.personId }).from(memberships).where(eq(memberships.spaceId, space.id)),
      db.select({ id: standings.personId }).from(standings).where(eq(standings.spaceId, space.id)),
    );
    await emptyConversations(services, here);
    await dropMovedPrompts(services, space.id);

    await db.transaction(async (tx) => {
      await tx.delete(spaces).where(and(eq(spaces.id, space.id), isDue));
      const unknownTo = [accounts, memberships, standings, messages, conversations].map((table) =>
        notExists(tx.select({ one: sql`1` }).from(table).where(eq(table.personId, people.id))),
      );
      // Somebody who has made a choice about their data keeps it, in case they turn up in another space.
      const choseNothing = and(
        eq(people.memoryOff, false),
        eq(people.outOfHistory, false),
        isNull(people.erasedAt),
      );
      await tx.delete(people).where(
        and(
          among(
            people.id,
            met.flatMap(({ id }) => id ?? []),
          ),
          choseNothing,
          ...unknownTo,
        ),
      );
    });
    log.info(`Erased the data of the server ${space.name}, from which the bot was removed.`);
  }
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
