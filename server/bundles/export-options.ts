import { z } from "zod";

/** Which files an export holds: all, those that are shown in chats, or none. */
export const exportedFilesSchema = z.enum(["all", "used", "none"], "For files, ask for all, used or none.");

export type ExportedFiles = z.infer<typeof exportedFilesSchema>;
