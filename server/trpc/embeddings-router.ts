import { z } from "zod";
import { embeddingChoiceSchema } from "../memory/embeddings/embedding-schema.ts";
import {
  chooseEmbeddings,
  getEmbeddings,
  getSearchState,
  retryEmbeddings,
} from "../memory/embeddings/embedding-settings.ts";
import { bySpace, procedure, router } from "./procedures.ts";

export const embeddingsRouter = router({
  state: procedure.input(bySpace).query(({ ctx, input }) => getSearchState(ctx, input)),
  get: procedure.query(({ ctx }) => getEmbeddings(ctx)),
  choose: procedure
    .input(embeddingChoiceSchema.and(z.object({ version: z.int32() })))
    .mutation(({ ctx, input }) => chooseEmbeddings(ctx, input, ctx.signal)),
  retry: procedure.mutation(({ ctx }) => retryEmbeddings(ctx)),
});
