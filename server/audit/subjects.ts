import { eq, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import {
  expressions,
  lorebooks,
  models,
  personas,
  presets,
  providers,
  spaces,
} from "../../db/schema/index.ts";

const spaceOfModel = sql<
  string | null
>`(select space_id from providers where providers.id = models.provider_id)`;

const KINDS = {
  persona: { action: "personas", table: personas, spaceId: personas.spaceId },
  preset: { action: "presets", table: presets, spaceId: presets.spaceId },
  lorebook: { action: "lorebooks", table: lorebooks, spaceId: lorebooks.spaceId },
  expression: { action: "stickers", table: expressions, spaceId: expressions.spaceId },
  model: { action: "models", table: models, spaceId: spaceOfModel },
  provider: { action: "models", table: providers, spaceId: providers.spaceId },
  bot: { action: "bot", table: spaces, spaceId: spaces.id },
} as const;

/** What a call can be about. For `bot`, an id is that of a server. */
export type SubjectKind = keyof typeof KINDS;

export const topicOf = (kind: SubjectKind) => KINDS[kind].action;

/** Only a name and a space are read, so no secret can reach the log. */
export async function findSubject(db: Queryable, kind: SubjectKind, id: string | undefined) {
  if (!id) return undefined;
  const { table, spaceId } = KINDS[kind];
  const [subject] = await db
    .select({ id: table.id, name: table.name, spaceId })
    .from(table)
    .where(eq(table.id, id));
  return subject;
}
