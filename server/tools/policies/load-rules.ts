import { and, eq, isNull, or } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { toolRules } from "../../../db/schema/index.ts";
import { isAnyOf, type Slots, statement } from "../../../db/statement.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import { placeName } from "../../spaces/channel-path.ts";

export type Rule = typeof toolRules.$inferSelect;

export interface RuleLayer {
  level: "installation" | "server" | "place" | "persona";
  name: string;
  rules: Rule[];
}

const selectRules = statement(
  (
    db,
    { spaceId, placeIds, personaId }: Slots<{ spaceId?: string; placeIds: string[]; personaId?: string }>,
  ) =>
    db
      .select()
      .from(toolRules)
      .where(
        and(
          or(isNull(toolRules.spaceId), spaceId && eq(toolRules.spaceId, spaceId)),
          or(isNull(toolRules.channelId), isAnyOf(toolRules.channelId, placeIds)),
          or(isNull(toolRules.personaId), personaId && eq(toolRules.personaId, personaId)),
        ),
      ),
);

/** From the installation down to the end of the path, and then the persona. */
export async function loadRules(
  db: Queryable,
  { space, path }: Pick<Cascade, "space" | "path">,
  personaId?: string,
): Promise<RuleLayer[]> {
  const placeIds = path.map(({ id }) => id);
  const rows = await selectRules(db, { spaceId: space?.id, placeIds, personaId });
  const byId = Map.groupBy(rows, (row) => row.personaId ?? row.channelId ?? row.spaceId);
  const layer = (level: RuleLayer["level"], name: string, id: string | null) => ({
    level,
    name,
    rules: byId.get(id) ?? [],
  });
  return [
    layer("installation", "the rule for all servers", null),
    ...(space ? [layer("server", `the server ${space.name}`, space.id)] : []),
    ...path.map((place) => layer("place", placeName(place), place.id)),
    ...(personaId ? [layer("persona", "the persona", personaId)] : []),
  ];
}
