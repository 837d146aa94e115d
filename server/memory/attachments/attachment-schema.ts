import { z } from "zod";

export const MAX_ATTACHMENTS = 10;

export const attachmentIdsSchema = z
  .array(z.uuid())
  .max(MAX_ATTACHMENTS, `A message can carry at most ${MAX_ATTACHMENTS} files.`);

/** What an upload answers with. */
export const uploadedSchema = z.object({
  id: z.string(),
  name: z.string(),
  bytes: z.number(),
  isImage: z.boolean(),
  /** What was lost in reading it, or who cannot see it. */
  note: z.string().nullish(),
});
export type Uploaded = z.infer<typeof uploadedSchema>;

export const attachmentUrl = (id: string) => `/api/attachments/${id}`;
