import { requireRole } from "../accounts/actor.ts";
import { storeAvatar } from "../files/avatars.ts";
import { personaSchema } from "../personas/persona-schema.ts";
import { insertPersona } from "../personas/store-persona.ts";
import type { Caller } from "../services.ts";
import { findSpace } from "../spaces/find-space.ts";
import { CHARACTER_SVG, GUIDE_SVG } from "./example-avatars.ts";
import { EXAMPLE_CHARACTER, EXAMPLE_GUIDE, EXAMPLE_STORY } from "./example-story.ts";

/** Gives a space the example story's character and guide, as personas like any other. */
export async function addExampleStory({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireRole(actor, spaceId, "admin");
  await findSpace(db, spaceId);
  const characterFace = await storeAvatar(db, spaceId, Buffer.from(CHARACTER_SVG));
  const guideFace = await storeAvatar(db, spaceId, Buffer.from(GUIDE_SVG));
  return db.transaction(async (tx) => {
    const add = (fields: object) =>
      insertPersona(tx, {
        spaceId,
        fields: personaSchema.parse(fields),
        authorId: actor.personId,
        origin: "created",
      });
    const guide = await add({ ...EXAMPLE_GUIDE, avatarId: guideFace });
    const storyline = { ...EXAMPLE_STORY, guideId: guide.id };
    const { id } = await add({ ...EXAMPLE_CHARACTER, avatarId: characterFace, storyline });
    return { id, name: EXAMPLE_CHARACTER.name, guideName: EXAMPLE_GUIDE.name, title: storyline.title };
  });
}
