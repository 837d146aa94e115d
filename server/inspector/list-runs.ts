import { and, desc, eq, isNull, lt, sql } from "drizzle-orm";
import { z } from "zod";
import { channels, conversations, messages, outbox, personas, runs, spaces } from "../../db/schema/index.ts";
import { avatarUrl } from "../files/avatars.ts";
import { inspectableBy } from "../runs/run-access.ts";
import type { Caller } from "../services.ts";
import { ASKED, describeAsked, listSchema } from "./asked.ts";

export const listRunsSchema = listSchema.extend({
  /** A finished reply that reached nobody is "undelivered", and not "done". */
  state: z.enum([...runs.state.enumValues, "undelivered"]).optional(),
  personaId: z.uuid().optional(),
});

/** Put so that an index finds each of the rare states. */
function shownAs(state: NonNullable<z.infer<typeof listRunsSchema>["state"]>) {
  if (state === "undelivered") return and(eq(runs.state, "done"), eq(outbox.state, "failed"));
  if (state === "done") return and(eq(runs.state, "done"), sql`${outbox.state} is distinct from 'failed'`);
  const isOpen = state !== "failed" && state !== "cancelled";
  return and(eq(runs.state, state), isOpen ? isNull(runs.endedAt) : undefined);
}

export async function listRuns(caller: Caller, input: z.infer<typeof listRunsSchema>) {
  const { db, actor } = caller;
  const rows = await db
    .select({
      ...ASKED,
      run: runs,
      persona: { name: personas.name, avatarId: personas.avatarId },
      delivery: outbox.state,
    })
    .from(runs)
    .innerJoin(conversations, eq(conversations.id, runs.conversationId))
    .innerJoin(messages, eq(messages.id, runs.triggerId))
    .innerJoin(personas, eq(personas.id, runs.personaId))
    .innerJoin(spaces, eq(spaces.id, runs.spaceId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .where(
      and(
        await inspectableBy(caller),
        input.spaceId ? eq(runs.spaceId, input.spaceId) : undefined,
        input.state ? shownAs(input.state) : undefined,
        input.personaId ? eq(runs.personaId, input.personaId) : undefined,
        input.cursor ? lt(runs.seq, input.cursor) : undefined,
      ),
    )
    .orderBy(desc(runs.seq))
    .limit(input.limit + 1);

  const page = rows.slice(0, input.limit);
  return {
    nextCursor: rows.length > page.length ? (page.at(-1)?.run.seq ?? null) : null,
    items: page.map(({ run, persona, delivery, ...asked }) => ({
      ...describeAsked(actor, asked),
      id: run.id,
      spaceId: run.spaceId,
      state: run.state,
      undelivered: delivery === "failed",
      personaName: persona.name,
      avatarUrl: avatarUrl(persona.avatarId),
      modelName: run.modelName,
      usage: run.usage,
      createdAt: run.createdAt,
      durationMs: run.endedAt && run.endedAt.getTime() - run.createdAt.getTime(),
    })),
  };
}
