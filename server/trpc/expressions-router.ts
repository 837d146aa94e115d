import { z } from "zod";
import { addLink } from "../expressions/add-expressions.ts";
import {
  clearRejection,
  deleteExpression,
  restoreExpression,
  updateExpression,
} from "../expressions/edit-expressions.ts";
import { changesSchema, newLinkSchema } from "../expressions/expression-schema.ts";
import { startLabelling, stopLabelling } from "../expressions/labelling.ts";
import { listExpressions } from "../expressions/list-expressions.ts";
import { viewExpression } from "../expressions/view-expression.ts";
import { byId, bySpace, byVersion, procedure, router } from "./procedures.ts";

export const expressionsRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listExpressions(ctx, input)),
  view: procedure.input(byId).query(({ ctx, input }) => viewExpression(ctx, input)),
  addLink: procedure
    .input(bySpace.extend({ expression: newLinkSchema }))
    .mutation(({ ctx, input }) => addLink(ctx, input)),
  update: procedure
    .input(byVersion.extend({ changes: changesSchema }))
    .mutation(({ ctx, input }) => updateExpression(ctx, input)),
  clearRejection: procedure.input(byId).mutation(({ ctx, input }) => clearRejection(ctx, input)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => deleteExpression(ctx, input)),
  restore: procedure.input(byId).mutation(({ ctx, input }) => restoreExpression(ctx, input)),
  startLabelling: procedure
    .input(bySpace.extend({ ids: z.array(z.uuid()).max(2000).optional() }))
    .mutation(({ ctx, input }) => startLabelling(ctx, input)),
  stopLabelling: procedure.input(bySpace).mutation(({ ctx, input }) => stopLabelling(ctx, input)),
});
