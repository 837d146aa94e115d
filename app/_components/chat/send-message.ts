import { z } from "zod";
import { toRecall } from "./recall/picks.ts";
import type { Outgoing } from "./use-outgoing.ts";

export const NOT_REACHED = "It did not reach Troupe.";
const PATIENCE_MS = 30_000;

const refusalSchema = z.object({ error: z.object({ message: z.string() }) });

/** Resolves with null once the server has the message, and otherwise with why not. The same id is never stored twice. */
export async function sendMessage(conversationId: string, { id, text, picks, files }: Outgoing) {
  const attachments = files?.map((file) => file.id);
  const body = JSON.stringify({ conversationId, messageId: id, text, recall: toRecall(picks), attachments });
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch("/api/chat", { method: "POST", body, signal }).catch(() => null);
  if (!response) return NOT_REACHED;
  if (response.ok) {
    // The reply comes on the stream that the tabs share. Reading it here too would hold another connection.
    response.body?.cancel().catch(() => {});
    return null;
  }
  const refusal = refusalSchema.safeParse(await response.json().catch(() => null)).data;
  return refusal?.error.message ?? `Something between you and Troupe answered with error ${response.status}.`;
}
