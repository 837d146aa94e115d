import { z } from "zod";
import { accessSchema, modelSchema, providerSchema } from "../models/catalogue/catalogue-schemas.ts";
import { addModel, removeModel, updateModel } from "../models/catalogue/edit-models.ts";
import { connectProvider, removeProvider, updateProvider } from "../models/catalogue/edit-providers.ts";
import { listModelChoices, listProviders } from "../models/catalogue/read-models.ts";
import { testProvider, tryModel } from "../models/catalogue/test-models.ts";
import { scopeSchema } from "../settings/settings-schema.ts";
import { byId, byVersion, procedure, router } from "./procedures.ts";

export const modelsRouter = router({
  list: procedure.query(({ ctx }) => listProviders(ctx)),
  choices: procedure.input(scopeSchema).query(({ ctx, input }) => listModelChoices(ctx, input)),
  test: procedure
    .input(accessSchema.extend({ providerId: z.uuid().optional() }))
    .mutation(({ ctx, input }) => testProvider(ctx, input, ctx.signal)),
  try: procedure.input(byId).mutation(({ ctx, input }) => tryModel(ctx, input, ctx.signal)),
  connect: procedure
    .input(z.object({ provider: providerSchema, model: modelSchema }))
    .mutation(({ ctx, input }) => connectProvider(ctx, input)),
  updateProvider: procedure
    .input(byVersion.extend({ provider: providerSchema }))
    .mutation(({ ctx, input }) => updateProvider(ctx, input)),
  removeProvider: procedure.input(byId).mutation(({ ctx, input }) => removeProvider(ctx, input)),
  add: procedure
    .input(z.object({ providerId: z.uuid(), model: modelSchema }))
    .mutation(({ ctx, input }) => addModel(ctx, input)),
  update: procedure
    .input(byVersion.extend({ model: modelSchema }))
    .mutation(({ ctx, input }) => updateModel(ctx, input)),
  remove: procedure.input(byId).mutation(({ ctx, input }) => removeModel(ctx, input)),
});
