import { isNull } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { settings, spaces } from "../../db/schema/index.ts";
import { resolveSettings } from "./resolve-settings.ts";
import { layerSchema } from "./settings-schema.ts";

const retention = layerSchema.pick({ promptRetentionDays: true, journalRetentionDays: true }).strip();

/** How long each space keeps things. A cascade for each would take three queries a space. */
export async function loadRetentions(db: Queryable) {
  const rows = await db.select().from(settings).where(isNull(settings.channelId));
  const layers = new Map(rows.map(({ spaceId, values }) => [spaceId, retention.parse(values)]));
  return (await db.select({ spaceId: spaces.id }).from(spaces)).map(({ spaceId }) => {
    const { values } = resolveSettings(
      [null, spaceId].map((id) => ({ name: "", values: layers.get(id) ?? {} })),
    );
    return { spaceId, promptDays: values.promptRetentionDays, journalDays: values.journalRetentionDays };
  });
}
