import { and, arrayContains, eq, isNull, lt } from "drizzle-orm";
import { messages, people, schedules } from "../../db/schema/index.ts";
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
    found(await tx.select({ id: messages.id }).from(messages).where(asked).for("share"), "message");
    await tx.select({ id: people.id }).from(people).where(eq(people.id, personId)).for("no key update");

    // A reply that is written again sets its reminders again.
    await tx
      .delete(schedules)
      .where(
        and(
          remindersOf(personId),
          eq(schedules.personaId, run.personaId),
          arrayContains(schedules.sourceMessageIds, [run.triggerId]),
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

const isSame = (a: Schedule, b: NewReminder) =>
  a.conversationId === b.conversationId &&
  a.text === b.text &&
  a.cron === b.cron &&
  a.nextAt.getTime() === b.nextAt.getTime();
