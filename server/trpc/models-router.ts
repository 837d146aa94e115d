import { z } from "zod";
import { allowModels, listAllowances } from "../models/catalogue/allow-models.ts";
import { accessSchema, modelSchema, providerSchema } from "../models/catalogue/catalogue-schemas.ts";
import { addModel, listUses, removeModel, updateModel } from "../models/catalogue/edit-models.ts";
import { connectProvider, removeProvider, updateProvider } from "../models/catalogue/edit-providers.ts";
import { listModelChoices, listProviders } from "../models/catalogue/read-models.ts";
import { describeModel, testProvider, tryModel } from "../models/catalogue/test-models.ts";
import { listOutages } from "../models/routing/list-outages.ts";
import { scopeSchema } from "../settings/settings-schema.ts";
import { byId, byVersion, procedure, router } from "./procedures.ts";

/** The server whose own connections are meant. Left out, they are the owner's. */
const whose = z.object({ spaceId: z.uuid().nullish() });

export const modelsRouter = router({
  list: procedure.input(whose.optional()).query(({ ctx, input }) => listProviders(ctx, input)),
  describe: procedure
    .input(
      accessSchema
        .pick({ kind: true, baseUrl: true })
        .extend({ ...whose.shape, name: modelSchema.shape.name }),
    )
    .query(({ ctx, input }) => describeModel(ctx, input)),
  uses: procedure
    .input(z.union([z.object({ modelId: z.uuid() }), z.object({ providerId: z.uuid() })]))
    .query(({ ctx, input }) => listUses(ctx, input)),
  outages: procedure.query(({ ctx }) => listOutages(ctx)),
  allowances: procedure.query(({ ctx }) => listAllowances(ctx)),
  allow: procedure
    .input(z.object({ spaceId: z.uuid(), modelIds: z.array(z.uuid()).max(1000).nullable() }))
    .mutation(({ ctx, input }) => allowModels(ctx, input)),
  choices: procedure.input(scopeSchema).query(({ ctx, input }) => listModelChoices(ctx, input)),
  test: procedure
    .input(accessSchema.extend({ ...whose.shape, providerId: z.uuid().optional() }))
    .mutation(({ ctx, input }) => testProvider(ctx, input, ctx.signal)),
  try: procedure.input(byId).mutation(({ ctx, input }) => tryModel(ctx, input, ctx.signal)),
  connect: procedure
    .input(whose.extend({ provider: providerSchema, model: modelSchema }))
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
