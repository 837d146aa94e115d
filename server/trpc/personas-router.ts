import { z } from "zod";
import { duplicatePersona } from "../personas/duplicate-persona.ts";
import { createPersona, deletePersona, restorePersona, updatePersona } from "../personas/edit-personas.ts";
import { getVersion, listVersions, restoreVersion } from "../personas/persona-history.ts";
import { personaSchema } from "../personas/persona-schema.ts";
import { getPersona, listNameProblems, listPersonas } from "../personas/read-personas.ts";
import { adoptCardFaces } from "../structure/adopt-card-faces.ts";
import { textUpTo } from "../text.ts";
import { byId, bySpace, byVersion, procedure, router } from "./procedures.ts";

export const personasRouter = router({
  list: procedure
    .input(bySpace.extend({ search: textUpTo(200).optional() }))
    .query(({ ctx, input }) => listPersonas(ctx, input)),
  get: procedure.input(byId).query(({ ctx, input }) => getPersona(ctx, input)),
  create: procedure
    .input(bySpace.extend({ persona: personaSchema }))
    .mutation(({ ctx, input }) => createPersona(ctx, input)),
  update: procedure
    .input(byVersion.extend({ persona: personaSchema }))
    .mutation(({ ctx, input }) => updatePersona(ctx, input)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => deletePersona(ctx, input)),
  restore: procedure.input(byId).mutation(({ ctx, input }) => restorePersona(ctx, input)),
  duplicate: procedure
    .input(byId.extend(bySpace.shape))
    .mutation(({ ctx, input }) => duplicatePersona(ctx, input)),
  adoptCardFaces: procedure.input(byId).mutation(({ ctx, input }) => adoptCardFaces(ctx, input)),
  nameProblems: procedure
    .input(personaSchema.pick({ name: true }))
    .query(({ ctx, input }) => listNameProblems(ctx, input)),
  versions: procedure.input(byId).query(({ ctx, input }) => listVersions(ctx, input)),
  version: procedure
    .input(byId.extend({ version: z.int32() }))
    .query(({ ctx, input }) => getVersion(ctx, input)),
  restoreVersion: procedure
    .input(byVersion.extend({ from: z.int32() }))
    .mutation(({ ctx, input }) => restoreVersion(ctx, input)),
});
