import { and, eq, isNull, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { globalVariables } from "../../db/schema/index.ts";
import { type Slots, statement } from "../../db/statement.ts";
import { audienceOf } from "../conversations/audience.ts";
import type { Conversation } from "../conversations/conversation.ts";
import type { Cascade } from "../settings/load-cascade.ts";

const selectGlobals = statement(
  (db, { spaceId, personId, channelId }: Slots<Pick<Conversation, "spaceId" | "personId" | "channelId">>) =>
    db
      .select({ values: globalVariables.values })
      .from(globalVariables)
      .where(
        and(
          eq(globalVariables.spaceId, spaceId),
          personId ? eq(globalVariables.personId, personId) : isNull(globalVariables.personId),
          channelId ? eq(globalVariables.channelId, channelId) : isNull(globalVariables.channelId),
        ),
      ),
);

export async function loadGlobals(db: Queryable, conversation: Conversation, cascade?: Cascade) {
  const [row] = await selectGlobals(db, await audienceOf(db, conversation, cascade));
  return row?.values ?? {};
}

/** Merged in the database, so that conversations which change different variables at once both succeed. */
export async function saveGlobals(
  db: Queryable,
  conversation: Conversation,
  changes: Record<string, string | null>,
  /** The people whose names or profiles the values may hold. */
  personIds: string[] = [],
) {
  const behind = Object.entries(changes).map(([name, value]) => [
    name,
    value && personIds.length > 0 ? personIds : null,
  ]);
  const origins = sql`${JSON.stringify(Object.fromEntries(behind))}::text::jsonb`;
  const patch = sql`${JSON.stringify(changes)}::text::jsonb`;
  await db
    .insert(globalVariables)
    .values({
      ...(await audienceOf(db, conversation)),
      values: sql`jsonb_strip_nulls(${patch})`,
      origins: sql`jsonb_strip_nulls(${origins})`,
    })
    .onConflictDoUpdate({
      target: [globalVariables.spaceId, globalVariables.personId, globalVariables.channelId],
      set: {
        values: sql`jsonb_strip_nulls(${globalVariables.values} || ${patch})`,
        origins: sql`jsonb_strip_nulls(${globalVariables.origins} || ${origins})`,
      },
    });
}

/** A global variable never takes a message's words, but it can take a person's name. */
export async function forgetGlobals(db: Queryable, personId: string) {
  const { values, origins } = globalVariables;
  const theirs = sql`array(select key from jsonb_each(${origins}) where value ? ${personId})`;
  await db
    .update(globalVariables)
    .set({ values: sql`${values} - ${theirs}`, origins: sql`${origins} - ${theirs}` })
    .where(sql`cardinality(${theirs}) > 0`);
}
