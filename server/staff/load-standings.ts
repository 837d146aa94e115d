import { and, eq, inArray, isNull } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import type { Queryable } from "../../db/database.ts";
import { memberships, settings, spaces, standings } from "../../db/schema/index.ts";
import { resolveSettings } from "../settings/resolve-settings.ts";
import { layerSchema } from "../settings/settings-schema.ts";
import { isOpen } from "../spaces/find-space.ts";
import { platformRole } from "./platform-role.ts";

/** What the platform said counts for this long, whether or not it can be asked again. */
const TRUSTED_MS = 5 * 60_000;

const staffSettings = layerSchema.pick({ moderatorRoles: true, membersMayWebChat: true }).strip();

export type Standing = Awaited<ReturnType<typeof loadStandings>>[number];

/**
 * The open spaces that a platform's user is thought to be in, from their sign-in or because they spoke there.
 * `role` follows the settings as they are now. It is null for a member of a space that keeps its web chat closed.
 */
export async function loadStandings(
  db: Queryable,
  { personId, platform }: { personId: string; platform: string },
) {
  const listedIn = (table: typeof standings | typeof memberships) =>
    db.select({ id: table.spaceId }).from(table).where(eq(table.personId, personId));
  const [rows, [installation]] = await Promise.all([
    db
      .select({ space: spaces, standing: standings, granted: memberships.role, values: settings.values })
      .from(spaces)
      .leftJoin(standings, and(eq(standings.spaceId, spaces.id), eq(standings.personId, personId)))
      .leftJoin(memberships, and(eq(memberships.spaceId, spaces.id), eq(memberships.personId, personId)))
      .leftJoin(settings, and(eq(settings.spaceId, spaces.id), isNull(settings.channelId)))
      .where(
        and(
          inArray(spaces.id, union(listedIn(standings), listedIn(memberships))),
          eq(spaces.platform, platform),
          isOpen,
        ),
      ),
    db.select({ values: settings.values }).from(settings).where(isNull(settings.spaceId)),
  ]);

  return rows.map(({ space, standing, granted, values }) => {
    const { moderatorRoles, membersMayWebChat } = resolveSettings(
      [installation?.values, values].map((layer) => ({ name: "", values: staffSettings.parse(layer ?? {}) })),
    ).values;
    const role = platformRole(standing ?? { managesSpace: false, roleIds: [] }, moderatorRoles, granted);
    const ageMs = standing?.checkedAt ? Date.now() - standing.checkedAt.getTime() : Infinity;
    return {
      space,
      role: role !== "member" || membersMayWebChat ? role : null,
      ageMs,
      trusted: ageMs < TRUSTED_MS,
    };
  });
}
