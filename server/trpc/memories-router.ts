import { z } from "zod";
import { actOnMemories } from "../memory/moderation/act-on-memories.ts";
import { addFact, editMemory } from "../memory/moderation/edit-memory.ts";
import { getMemory } from "../memory/moderation/get-memory.ts";
import { listChanges } from "../memory/moderation/list-changes.ts";
import { listPeople, listPlaces } from "../memory/moderation/list-choices.ts";
import { listMemories, memoryStatus } from "../memory/moderation/list-memories.ts";
import { mergeFacts, planMerge } from "../memory/moderation/merge-facts.ts";
import {
  actSchema,
  addSchema,
  editSchema,
  listSchema,
  mergeSchema,
  planMergeSchema,
  trySchema,
} from "../memory/moderation/moderation-schema.ts";
import { tryRecall } from "../memory/moderation/try-recall.ts";
import { undoBatch } from "../memory/moderation/undo-batch.ts";
import { textUpTo } from "../text.ts";
import { bySpace, procedure, router } from "./procedures.ts";

export const memoriesRouter = router({
  status: procedure.input(bySpace).query(({ ctx, input }) => memoryStatus(ctx, input)),
  list: procedure.input(listSchema).query(({ ctx, input }) => listMemories(ctx, input, ctx.signal)),
  get: procedure.input(bySpace.extend({ id: z.uuid() })).query(({ ctx, input }) => getMemory(ctx, input)),
  places: procedure.input(bySpace).query(({ ctx, input }) => listPlaces(ctx, input)),
  people: procedure
    .input(
      bySpace.extend({
        search: textUpTo(200).default(""),
        among: z.enum(["remembered", "members"]).default("remembered"),
      }),
    )
    .query(({ ctx, input }) => listPeople(ctx, input)),
  changes: procedure
    .input(bySpace.extend({ by: z.enum(["staff", "anyone"]).default("staff"), cursor: z.int().nullish() }))
    .query(({ ctx, input }) => listChanges(ctx, input)),
  try: procedure.input(trySchema).query(({ ctx, input }) => tryRecall(ctx, input, ctx.signal)),
  planMerge: procedure.input(planMergeSchema).query(({ ctx, input }) => planMerge(ctx, input)),
  add: procedure.input(addSchema).mutation(({ ctx, input }) => addFact(ctx, input)),
  edit: procedure.input(editSchema).mutation(({ ctx, input }) => editMemory(ctx, input)),
  act: procedure.input(actSchema).mutation(({ ctx, input }) => actOnMemories(ctx, input)),
  merge: procedure.input(mergeSchema).mutation(({ ctx, input }) => mergeFacts(ctx, input)),
  undo: procedure
    .input(bySpace.extend({ batchId: z.uuid() }))
    .mutation(({ ctx, input }) => undoBatch(ctx, input)),
});
