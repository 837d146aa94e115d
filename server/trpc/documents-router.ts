import { z } from "zod";
import { discardUpload } from "../memory/attachments/uploads.ts";
import { editDocumentSchema } from "../memory/documents/document-schema.ts";
import {
  deleteDocument,
  editDocument,
  restoreDocument,
  retryDocument,
} from "../memory/documents/edit-documents.ts";
import { listChunks, listDocuments } from "../memory/documents/read-documents.ts";
import { byId, bySpace, procedure, router } from "./procedures.ts";

export const documentsRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listDocuments(ctx, input)),
  chunks: procedure
    .input(byId.extend({ cursor: z.int32().nonnegative().nullish() }))
    .query(({ ctx, input }) => listChunks(ctx, input)),
  update: procedure.input(editDocumentSchema).mutation(({ ctx, input }) => editDocument(ctx, input)),
  retry: procedure.input(byId).mutation(({ ctx, input }) => retryDocument(ctx, input)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => deleteDocument(ctx, input)),
  restore: procedure.input(byId).mutation(({ ctx, input }) => restoreDocument(ctx, input)),
});

export const attachmentsRouter = router({
  discard: procedure.input(byId).mutation(({ ctx, input }) => discardUpload(ctx, input)),
});
