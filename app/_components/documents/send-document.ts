import { uploadFile } from "@/app/_api/upload-file.ts";
import { FILE_TOO_LARGE, MAX_DOCUMENT_BYTES } from "@/server/memory/documents/limits.ts";

export const DOCUMENT_TYPES = ".pdf,.docx,.md,.markdown,.html,.htm,.txt,.csv,text/*";

/** One that is too large is refused here, since a browser hides the answer to an upload that was cut short. */
export async function sendDocument<Answer>(
  ...[path, query, file, onProgress]: Parameters<typeof uploadFile>
) {
  if (file.size > MAX_DOCUMENT_BYTES) throw new Error(FILE_TOO_LARGE);
  return uploadFile<Answer>(path, query, file, onProgress);
}
