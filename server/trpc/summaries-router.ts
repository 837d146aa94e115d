import { z } from "zod";
import { editNote } from "../memory/notes/edit-note.ts";
import { noteText } from "../memory/notes/note-schema.ts";
import { editSummary, requestSummary } from "../memory/summaries/edit-summaries.ts";
import { listConversations } from "../memory/summaries/list-conversations.ts";
import { previewSummary, readConversation } from "../memory/summaries/read-conversation.ts";
import { summaryText } from "../memory/summaries/summary-schema.ts";
import { byId, bySpace, procedure, router } from "./procedures.ts";

const bySummary = byId.extend({ summaryId: z.uuid().optional() });
const edit = byId.extend({ version: z.int32().min(1).max(1e9) });

/** `id` is a conversation's. */
export const summariesRouter = router({
  conversations: procedure.input(bySpace).query(({ ctx, input }) => listConversations(ctx, input)),
  get: procedure.input(byId).query(({ ctx, input }) => readConversation(ctx, input)),
  preview: procedure.input(bySummary).query(({ ctx, input }) => previewSummary(ctx, input)),
  write: procedure.input(bySummary).mutation(({ ctx, input }) => requestSummary(ctx, input)),
  edit: procedure
    .input(edit.extend({ summaryId: z.uuid(), text: summaryText }))
    .mutation(({ ctx, input }) => editSummary(ctx, input)),
  editNote: procedure
    .input(edit.extend({ noteId: z.uuid(), text: noteText }))
    .mutation(({ ctx, input }) => editNote(ctx, input)),
});
