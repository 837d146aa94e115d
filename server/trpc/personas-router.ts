import { createPersona, deletePersona, restorePersona, updatePersona } from "../personas/edit-personas.ts";
import { personaSchema } from "../personas/persona-schema.ts";
import { getPersona, listPersonas } from "../personas/read-personas.ts";
import { byId, bySpace, byVersion, procedure, router } from "./procedures.ts";

export const personasRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listPersonas(ctx, input)),
  get: procedure.input(byId).query(({ ctx, input }) => getPersona(ctx, input)),
  create: procedure
    .input(bySpace.extend({ persona: personaSchema }))
    .mutation(({ ctx, input }) => createPersona(ctx, input)),
  update: procedure
    .input(byVersion.extend({ persona: personaSchema }))
    .mutation(({ ctx, input }) => updatePersona(ctx, input)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => deletePersona(ctx, input)),
  restore: procedure.input(byId).mutation(({ ctx, input }) => restorePersona(ctx, input)),
});
