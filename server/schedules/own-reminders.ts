import { and, asc, eq, inArray } from "drizzle-orm";
import { channels, conversations, personas, schedules, spaces } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import { placeLabel } from "../inspector/place-label.ts";
import type { Caller } from "../services.ts";
import { describeCron } from "./times.ts";
import { remindersOf } from "./which-schedules.ts";

/** The caller's reminders, wherever they set them, the next first. */
export async function listOwnReminders({ db, actor }: Caller) {
  const rows = await db
    .select({
      reminder: schedules,
      conversation: conversations,
      channel: channels,
      personaName: personas.name,
      server: spaces.name,
    })
    .from(schedules)
    .innerJoin(conversations, eq(conversations.id, schedules.conversationId))
    .innerJoin(spaces, eq(spaces.id, conversations.spaceId))
    .innerJoin(personas, eq(personas.id, schedules.personaId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .where(remindersOf(actor.personId))
    .orderBy(asc(schedules.nextAt), asc(schedules.createdAt));
  return rows.map(({ reminder: { id, text, nextAt, cron, timeZone }, conversation, channel, ...names }) => ({
    id,
    text,
    nextAt,
    timeZone,
    repeats: cron && describeCron(cron),
    ...names,
    place: placeLabel(conversation.platform, channel),
    spaceId: conversation.spaceId,
    isPrivate: channel === null,
  }));
}

export async function cancelOwnReminders({ db, actor }: Caller, { ids }: { ids: string[] }) {
  const theirs = and(eq(schedules.personId, actor.personId), inArray(schedules.id, ids));
  found(await db.delete(schedules).where(theirs).returning({ id: schedules.id }), "reminder");
}
