import { and, arrayOverlaps, eq, isNull, lt, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { messages, people, schedules } from "../../db/schema/index.ts";
import type { Message } from "../conversations/conversation.ts";
import { found, TroupeError } from "../errors.ts";
import type { Run } from "../runs/run-state.ts";
import type { Services } from "../services.ts";
import { inSpace, remindersOf, type Schedule } from "./which-schedules.ts";

type NewReminder = Pick<Schedule, "conversationId" | "text" | "cron" | "timeZone" | "nextAt"> & {
  personId: string;
};

/** Stores the reminder that a run was asked for. It goes with the message that asked. */
export function addReminder({ db, events }: Services, run: Run, reminder: NewReminder, cap: number) {
  const { personId } = reminder;
  return db.transaction(async (tx) => {
    // So that two conversations cannot both take the last place, and a deletion comes wholly before or after.
    const asked = and(eq(messages.id, run.triggerId), isNull(messages.deletedAt));
    const trigger = found(await tx.select().from(messages).where(asked).for("share"), "message");
    await tx.select({ id: people.id }).from(people).where(eq(people.id, personId)).for("no key update");

    // A reply that is written again, or answers an edit of the request, sets its reminders again.
    await tx
      .delete(schedules)
      .where(
        and(
          remindersOf(personId),
          eq(schedules.personaId, run.personaId),
          arrayOverlaps(schedules.sourceMessageIds, await versionsOf(tx, trigger)),
          lt(schedules.createdAt, run.createdAt),
        ),
      );
    const held = await tx
      .select()
      .from(schedules)
      .where(and(remindersOf(personId), inSpace(run.spaceId)));
    if (held.some((one) => isSame(one, reminder))) return;
    if (held.length >= cap) {
      throw new TroupeError(
        "conflict",
        `This person has ${held.length} of the ${cap} reminders that one may have here. They can cancel one with /reminders.`,
      );
    }
    await tx.insert(schedules).values({
      ...reminder,
      kind: "reminder",
      personaId: run.personaId,
      sourceMessageIds: [run.triggerId],
      sourcePersonIds: [personId],
    });
    await events.publish(tx, "schedules");
  });
}

/** In a web chat, an edit is another message beside the first. */
async function versionsOf(tx: Tx, { id, conversationId, parentId, position, editedAt }: Message) {
  if (!editedAt) return [id];
  const beside = and(
    eq(messages.conversationId, conversationId),
    eq(messages.position, position),
    sql`${messages.parentId} is not distinct from ${parentId}`,
  );
  return (await tx.select({ id: messages.id }).from(messages).where(beside)).map((version) => version.id);
}

const isSame = (a: Schedule, b: NewReminder) =>
  a.conversationId === b.conversationId &&
  a.text === b.text &&
  a.cron === b.cron &&
  a.nextAt.getTime() === b.nextAt.getTime();
