import { personas } from "../../db/schema/index.ts";
import { requireRole } from "../accounts/actor.ts";
import { usableIn } from "../personas/usable-persona.ts";
import type { Caller } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { loadCollection } from "./collection.ts";
import { judgeStates } from "./expression-state.ts";
import { findVisionModel, progressOf, wantsLabel } from "./labelling.ts";
import { appearanceOf } from "./view-expression.ts";

/** All that the Stickers page shows. */
export async function listExpressions(caller: Caller, { spaceId }: { spaceId: string }) {
  const { db, actor, platforms } = caller;
  requireRole(actor, spaceId, "admin");
  const { space, values } = await loadCascade(db, { spaceId });
  const all = await loadCollection(db, spaceId);
  const around = {
    platform: space?.platform ? platforms.get(space.platform).platform : null,
    personas: await db
      .select({ id: personas.id, name: personas.name })
      .from(personas)
      .where(usableIn(spaceId)),
  };

  const items = (["stickers", "emojis"] as const).flatMap((collection) => {
    const stateOf = judgeStates(collection, all[collection], around);
    return all[collection]
      .toSorted((a, b) => a.callName.localeCompare(b.callName, "en"))
      .map((row) => ({
        id: row.id,
        version: row.version,
        kind: row.kind,
        name: row.name,
        callName: row.callName,
        ...appearanceOf(row),
        enabled: row.enabled,
        personaIds: row.personaIds,
        emotion: row.emotion,
        description: row.description,
        platformTag: row.platformTag,
        platformDescription: row.platformDescription,
        wantsLabel: wantsLabel(row),
        labelledByModel: row.labelledByModel,
        labelling: row.labelling,
        labelProblem: row.labelProblem,
        /** The platform refused it or its picture, and an admin can have that forgotten. */
        canRetry: row.rejection !== null || row.pictureProblem !== null,
        state: stateOf(row),
      }));
  });
  return {
    stickersOn: values.stickers,
    visionModel: (await findVisionModel(caller, spaceId))?.name ?? null,
    progress: progressOf(items),
    items,
  };
}
