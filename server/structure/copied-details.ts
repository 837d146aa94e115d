import type { MessageDetails } from "../../db/schema/message-details.ts";

/**
 * What an edited or copied reply keeps. No model wrote it, so it cost nothing. A deletion would not reach its
 * thoughts and texts, which may quote what was deleted, so only the mood, numbers and yes or no carry on.
 */
export function copiedDetails(details: MessageDetails | null): MessageDetails {
  const { mood, faceId, fields } = details ?? {};
  const wordless = Object.entries(fields ?? {}).filter(
    ([, value]) => typeof value === "number" || typeof value === "boolean",
  );
  return { mood, faceId, ...(wordless.length > 0 && { fields: Object.fromEntries(wordless) }) };
}
