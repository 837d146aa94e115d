import { eq, sql } from "drizzle-orm";
import { conversations, messages, people, personas, runs } from "../../db/schema/index.ts";
import { type Slots, statement } from "../../db/statement.ts";
import { levelOf } from "../conversations/level-at.ts";
import { found } from "../errors.ts";
import { reachOfConversation } from "../memory/audience/reach.ts";
import type { Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { changesFace } from "../structure/fields-of.ts";
import type { Run } from "./run-state.ts";

const selectSetting = statement((db, run: Slots<Pick<Run, "id" | "conversationId" | "replacesId">>) => {
  // A reply that is written again stays in the story level of the one that it replaces.
  const replaced = sql`(select old.level from ${messages} old where old.id = ${run.replacesId})`;
  return db
    .select({
      conversation: conversations,
      trigger: messages,
      persona: personas,
      storedLevel: sql<number | null>`coalesce(${replaced}, ${levelOf(run.conversationId)})`,
      personTimeZone: people.timeZone,
      person: { id: people.id, name: people.name, profile: people.profile },
    })
    .from(runs)
    .innerJoin(conversations, eq(conversations.id, runs.conversationId))
    .innerJoin(messages, eq(messages.id, runs.triggerId))
    .innerJoin(personas, eq(personas.id, runs.personaId))
    .leftJoin(people, eq(people.id, runs.personId))
    .where(eq(runs.id, run.id));
});

/** Who answers what, where and under which settings, as they are now and not as they were at admission. */
export async function loadRunSetting({ db }: Services, run: Run) {
  const { id, conversationId, replacesId } = run;
  const row = found(await selectSetting(db, { id, conversationId, replacesId }), "reply");
  const cascade = await loadCascade(db, { spaceId: run.spaceId, channelId: row.conversation.channelId });
  // In a channel, only the main persona speaks as the bot, whose face is fixed.
  const asSpeaker =
    row.conversation.channelId !== null &&
    (row.persona.id !== cascade.values.personaId || changesFace(row.persona));
  // A direct message may have moved to another space since, and a reply stays with the one that it was asked in.
  const conversation = { ...row.conversation, spaceId: run.spaceId };
  return {
    ...row,
    conversation,
    run,
    cascade,
    asSpeaker,
    reach: await reachOfConversation(db, conversation, cascade, run.personId),
  };
}

export type RunSetting = Awaited<ReturnType<typeof loadRunSetting>>;
