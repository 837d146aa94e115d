import { z } from "zod";
import { feedbackSchema } from "../conditioning/conditioning-schema.ts";
import {
  addConditioning,
  listConditioning,
  setConditioningDeleted,
  updateConditioning,
} from "../conditioning/edit-conditioning.ts";
import { byId, bySpace, byVersion, procedure, router } from "./procedures.ts";

export const conditioningRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listConditioning(ctx, input)),
  add: procedure
    .input(bySpace.extend({ personaId: z.uuid(), ...feedbackSchema.shape }))
    .mutation(({ ctx, input }) => addConditioning(ctx, input)),
  update: procedure
    .input(byVersion.extend(feedbackSchema.shape))
    .mutation(({ ctx, input }) => updateConditioning(ctx, input)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => setConditioningDeleted(ctx, input, true)),
  restore: procedure.input(byId).mutation(({ ctx, input }) => setConditioningDeleted(ctx, input, false)),
});
