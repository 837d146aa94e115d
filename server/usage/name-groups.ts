import { eq, inArray } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { people, personas, spaces } from "../../db/schema/index.ts";
import { avatarUrl } from "../files/avatars.ts";
import type { Grouping } from "./usage-schema.ts";

export interface Named {
  name: string;
  /** A persona's server, since two may each have one of that name. */
  serverName?: string;
  avatarUrl?: string | null;
}

/** Only for ids that came out of ledger rows which the caller may read. Models and purposes are their own names. */
export async function nameGroups(db: Db, by: Grouping, keys: (string | null)[]): Promise<Map<string, Named>> {
  const ids = keys.filter((key) => key !== null);
  if (by === "model" || by === "purpose") return new Map(ids.map((name) => [name, { name }]));
  if (by === "persona") {
    const rows = await db
      .select({ id: personas.id, name: personas.name, avatarId: personas.avatarId, serverName: spaces.name })
      .from(personas)
      .innerJoin(spaces, eq(spaces.id, personas.spaceId))
      .where(inArray(personas.id, ids));
    return new Map(
      rows.map(({ id, avatarId, ...named }) => [id, { ...named, avatarUrl: avatarUrl(avatarId) }]),
    );
  }
  const table = by === "server" ? spaces : people;
  const rows = await db.select({ id: table.id, name: table.name }).from(table).where(inArray(table.id, ids));
  return new Map(rows.map(({ id, name }) => [id, { name }]));
}
