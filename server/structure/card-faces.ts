import { TroupeError } from "../errors.ts";
import { prepareAvatar } from "../files/avatars.ts";
import { emotionAssets } from "../formats/card/card-assets.ts";
import type { JsonObject } from "../formats/fields/json.ts";
import type { PersonaAsset } from "../personas/persona-assets.ts";
import { excerpt } from "../text.ts";
import { foldName, MAX_FACES, MOOD_LENGTH } from "./structure-schema.ts";

export interface PreparedFace {
  mood: string;
  picture: Buffer;
}

/** A card's emotion pictures, shaped like avatars. It is slow, so call it outside a transaction. */
export async function prepareCardFaces(extra: JsonObject, assets: PersonaAsset[]) {
  const faces = new Map<string, PreparedFace>();
  const leftOut: string[] = [];
  for (const { name, bytes } of emotionAssets(extra, assets)) {
    const mood = excerpt(name, MOOD_LENGTH).slice(0, MOOD_LENGTH).toWellFormed();
    const key = foldName(mood) || mood;
    if (!mood || faces.has(key)) continue;
    try {
      if (faces.size < MAX_FACES) faces.set(key, { mood, picture: await prepareAvatar(bytes) });
      else leftOut.push(mood);
    } catch (error) {
      if (!(error instanceof TroupeError)) throw error;
      leftOut.push(mood);
    }
  }
  return { faces: [...faces.values()], leftOut };
}
