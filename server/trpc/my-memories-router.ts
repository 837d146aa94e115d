import { z } from "zod";
import {
  addOwnFact,
  correctOwnFact,
  forgetOwnMemory,
  ownFactSchema,
  shareOwnFact,
} from "../memory/facts/edit-own-memories.ts";
import { factText } from "../memory/facts/fact-schema.ts";
import { listOwnMemories, listOwnServers, ownListSchema } from "../memory/facts/own-memories.ts";
import { byId, byVersion, procedure, router } from "./procedures.ts";

export const myMemoriesRouter = router({
  servers: procedure.query(({ ctx }) => listOwnServers(ctx)),
  list: procedure.input(ownListSchema).query(({ ctx, input }) => listOwnMemories(ctx, input)),
  add: procedure.input(ownFactSchema).mutation(({ ctx, input }) => addOwnFact(ctx, input)),
  correct: procedure
    .input(byVersion.extend({ text: factText }))
    .mutation(({ ctx, input }) => correctOwnFact(ctx, input)),
  share: procedure
    .input(byId.extend({ shared: z.boolean() }))
    .mutation(({ ctx, input }) => shareOwnFact(ctx, input)),
  forget: procedure.input(byId).mutation(({ ctx, input }) => forgetOwnMemory(ctx, input)),
});
