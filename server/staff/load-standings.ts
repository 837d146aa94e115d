import { and, eq, inArray, isNull } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import type { Queryable } from "../../db/database.ts";
import { identities, memberships, settings, spaces, standings } from "../../db/schema/index.ts";
import { resolveSettings } from "../settings/resolve-settings.ts";
import { layerSchema } from "../settings/settings-schema.ts";
import { isOpen } from "../spaces/find-space.ts";
import { platformRole } from "./platform-role.ts";

/** What the platform said counts for this long, whether or not it can be asked again. */
const TRUSTED_MS = 5 * 60_000;

const staffSettings = layerSchema.pick({ moderatorRoles: true, membersMayWebChat: true }).strip();

export type Standing = Awaited<ReturnType<typeof loadStandings>>[number];

/**
 * The open spaces that a person is thought to be in on any platform, from their sign-in or because they spoke there.
 * `role` follows the settings as they are now. It is null for a member of a space that keeps its web chat closed.
 */
export async function loadStandings(db: Queryable, { personId }: { personId: string }) {
  const listedIn = (table: typeof standings | typeof memberships) =>
    db.select({ id: table.spaceId }).from(table).where(eq(table.personId, personId));
  const [rows, [installation]] = await Promise.all([
    db
      .select({
        space: spaces,
        identity: identities,
        standing: standings,
        granted: memberships.role,
        values: settings.values,
      })
      .from(spaces)
      .innerJoin(identities, and(eq(identities.platform, spaces.platform), eq(identities.personId, personId)))
      .leftJoin(standings, and(eq(standings.spaceId, spaces.id), eq(standings.personId, personId)))
      .leftJoin(memberships, and(eq(memberships.spaceId, spaces.id), eq(memberships.personId, personId)))
      .leftJoin(settings, and(eq(settings.spaceId, spaces.id), isNull(settings.channelId)))
      .where(and(inArray(spaces.id, union(listedIn(standings), listedIn(memberships))), isOpen)),
    db.select({ values: settings.values }).from(settings).where(isNull(settings.spaceId)),
  ]);

  return rows.map(({ space, identity, standing, granted, values }) => {
    const { moderatorRoles, membersMayWebChat } = resolveSettings(
      [installation?.values, values].map((layer) => ({ name: "", values: staffSettings.parse(layer ?? {}) })),
    ).values;
    const role = platformRole(standing ?? { managesSpace: false, roleIds: [] }, moderatorRoles, granted);
    const ageMs = standing?.checkedAt ? Date.now() - standing.checkedAt.getTime() : Infinity;
    return {
      space,
      identity,
      role: role !== "member" || membersMayWebChat ? role : null,
      ageMs,
      trusted: ageMs < TRUSTED_MS,
    };
  });
}
