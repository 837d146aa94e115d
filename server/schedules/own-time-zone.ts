import { and, eq, isNull } from "drizzle-orm";
import type { z } from "zod";
import { conversations, people, schedules } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { Caller } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import type { ownTimeZoneSchema } from "./schedule-schema.ts";
import { nextTimeElsewhere } from "./times.ts";

export async function getOwnTimeZone({ db, actor }: Caller) {
  const rows = await db
    .select({ timeZone: people.timeZone })
    .from(people)
    .where(eq(people.id, actor.personId));
  return found(rows, "person");
}

/** A reminder that repeats keeps its day and time of day, on the new clock. One that does not keeps its moment. */
export function setOwnTimeZone({ db, actor, events }: Caller, input: z.infer<typeof ownTimeZoneSchema>) {
  const { personId } = actor;
  return db.transaction(async (tx) => {
    const changed = await tx
      .update(people)
      .set({ timeZone: input.timeZone })
      .where(and(eq(people.id, personId), input.unlessSet ? isNull(people.timeZone) : undefined))
      .returning({ id: people.id });
    if (changed.length === 0) return;

    const reminders = await tx
      .select({ reminder: schedules, spaceId: conversations.spaceId })
      .from(schedules)
      .innerJoin(conversations, eq(conversations.id, schedules.conversationId))
      .where(eq(schedules.personId, personId));
    for (const { reminder, spaceId } of reminders) {
      const timeZone = input.timeZone ?? (await loadCascade(tx, { spaceId })).values.timeZone;
      if (timeZone === reminder.timeZone) continue;
      const { cron, nextAt } = reminder;
      const moved = cron && nextTimeElsewhere(cron, nextAt, reminder.timeZone, timeZone, new Date());
      await tx
        .update(schedules)
        .set({ timeZone, nextAt: moved || nextAt })
        .where(eq(schedules.id, reminder.id));
    }
    await events.publish(tx, "schedules");
  });
}
