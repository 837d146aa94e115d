import { and, desc, eq, isNull, or } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { conditioning } from "../../db/schema/index.ts";
import { isAnyOf, type Slots, statement } from "../../db/statement.ts";
import type { Conditioning } from "../context/index.ts";
import type { Channel } from "../spaces/channel-path.ts";
import { MOST_IN_A_PROMPT } from "./conditioning-schema.ts";

interface Where {
  spaceId: string;
  personaId: string;
  /** Set in a private conversation. */
  personId: string | null;
  path: readonly Pick<Channel, "id">[];
}

/** Staff's entries come first, so that members cannot crowd them out. */
export const BY_PRECEDENCE = [desc(conditioning.byStaff), desc(conditioning.seq)];

const selectEntries = statement(
  (db, { spaceId, personaId, personId, placeIds }: Slots<Omit<Where, "path"> & { placeIds: string[] }>) =>
    db
      .select()
      .from(conditioning)
      .where(
        and(
          eq(conditioning.spaceId, spaceId),
          eq(conditioning.personaId, personaId),
          isNull(conditioning.deletedAt),
          or(isNull(conditioning.personId), personId ? eq(conditioning.personId, personId) : undefined),
          or(isNull(conditioning.channelId), isAnyOf(conditioning.channelId, placeIds)),
        ),
      )
      .orderBy(...BY_PRECEDENCE)
      .limit(MOST_IN_A_PROMPT),
);

/** The entries that a persona gets in one place, oldest first. */
export async function loadConditioning(
  db: Queryable,
  { spaceId, personaId, personId, path }: Where,
): Promise<Conditioning[]> {
  const rows = await selectEntries(db, { spaceId, personaId, personId, placeIds: path.map(({ id }) => id) });
  return rows
    .toSorted((a, b) => a.seq - b.seq)
    .map(({ kind, reason, authorId }) => ({ kind, text: reason, sources: { personIds: [authorId] } }));
}
