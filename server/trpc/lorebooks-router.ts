import { attachLorebook, detachLorebook } from "../lore/attachments.ts";
import {
  createLorebook,
  deleteLorebook,
  duplicateLorebook,
  restoreLorebook,
  updateLorebook,
} from "../lore/edit-lorebooks.ts";
import {
  attachmentSchema,
  entrySchema,
  lorebookChangesSchema,
  lorebookSchema,
  trialSchema,
} from "../lore/lorebook-schema.ts";
import { getLorebook, listLorebooks, reviewEntries } from "../lore/read-lorebooks.ts";
import { tryLorebook } from "../lore/try-lorebook.ts";
import { byId, bySpace, byVersion, procedure, router } from "./procedures.ts";

export const lorebooksRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listLorebooks(ctx, input)),
  get: procedure.input(byId).query(({ ctx, input }) => getLorebook(ctx, input)),
  create: procedure
    .input(bySpace.extend({ book: lorebookSchema }))
    .mutation(({ ctx, input }) => createLorebook(ctx, input)),
  update: procedure
    .input(byVersion.extend({ book: lorebookChangesSchema }))
    .mutation(({ ctx, input }) => updateLorebook(ctx, input)),
  duplicate: procedure.input(byId).mutation(({ ctx, input }) => duplicateLorebook(ctx, input)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => deleteLorebook(ctx, input)),
  restore: procedure.input(byId).mutation(({ ctx, input }) => restoreLorebook(ctx, input)),
  attach: procedure.input(attachmentSchema).mutation(({ ctx, input }) => attachLorebook(ctx, input)),
  detach: procedure.input(attachmentSchema).mutation(({ ctx, input }) => detachLorebook(ctx, input)),
  review: procedure
    .input(bySpace.extend({ entries: entrySchema.array() }))
    .query(({ ctx, input }) => reviewEntries(ctx, input)),
  try: procedure.input(trialSchema).query(({ ctx, input }) => tryLorebook(ctx, input)),
});
