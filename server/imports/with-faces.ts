import { describedAssets, emotionsOf } from "../formats/card/card-assets.ts";
import { type JsonObject, objectOr } from "../formats/fields/json.ts";
import type { PersonaAsset } from "../personas/persona-assets.ts";
import { type PreparedFace, prepareCardFaces } from "../structure/card-faces.ts";

/** Adds a persona's mood pictures to its card as emotions. One that came with the card keeps its original file. */
export async function withFaces(extra: JsonObject, assets: PersonaAsset[], faces: PreparedFace[]) {
  if (faces.length === 0) return { extra, assets };
  const original = (await prepareCardFaces(extra, assets)).faces;
  const taken = new Set(assets.map(({ path }) => path));
  const added = faces
    .filter(
      ({ mood, picture }) => !original.some((face) => face.mood === mood && face.picture.equals(picture)),
    )
    .map(({ mood, picture }, index) => {
      let path = `assets/emotion/images/${index + 1}.webp`;
      while (taken.has(path)) path = path.replace(".webp", "_.webp");
      return { mood, path, bytes: picture };
    });
  const replaced = emotionsOf(extra).filter(({ name }) => added.some(({ mood }) => mood === name));
  const described = [
    ...describedAssets(extra).filter((asset) => !replaced.some((emotion) => emotion.asset === asset)),
    ...added.map(({ mood, path }) => ({
      type: "emotion",
      name: mood,
      uri: `embeded://${path}`,
      ext: "webp",
    })),
  ];
  return {
    extra: { ...extra, data: { ...objectOr(extra.data), assets: described } },
    assets: [...assets, ...added.map(({ path, bytes }) => ({ path, bytes }))],
  };
}
