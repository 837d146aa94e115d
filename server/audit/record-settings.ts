import type { Tx } from "../../db/database.ts";
import type { Actor } from "../accounts/actor.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { resolveSettings } from "../settings/resolve-settings.ts";
import { layerSchema } from "../settings/settings-schema.ts";
import { describeSettings } from "./describe-settings.ts";
import { record } from "./record.ts";

/** Logs what a write changed in the last layer of `cascade`. One that changed nothing leaves no entry. */
export async function recordSettings(
  tx: Tx,
  actor: Actor,
  { space, layers }: Cascade,
  { before, after }: { before: unknown; after: unknown },
) {
  const inherited = resolveSettings(layers.slice(0, -1)).values;
  const changes = await describeSettings(tx, layerSchema.parse(before), layerSchema.parse(after), inherited);
  if (changes.length === 0) return;
  const summary = `changed the settings of ${layers.at(-1)?.name}`;
  await record(tx, actor, { action: "settings", spaceId: space?.id, summary, changes });
}
