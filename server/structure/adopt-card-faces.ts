import { cardOriginSchema } from "../imports/card-origin.ts";
import { findOwnPersona } from "../personas/edit-personas.ts";
import { readAssets } from "../personas/persona-assets.ts";
import type { Caller } from "../services.ts";
import { prepareCardFaces } from "./card-faces.ts";
import { insertFaces } from "./store-faces.ts";

/** Stores the emotion pictures that came with a persona's card, like uploads. They count once its form is saved. */
export async function adoptCardFaces(caller: Caller, { id }: { id: string }) {
  const { spaceId, extra } = await findOwnPersona(caller, id);
  const { faces } = await prepareCardFaces(
    cardOriginSchema.parse(extra).fields,
    await readAssets(caller.db, id),
  );
  return insertFaces(caller.db, spaceId, faces);
}
