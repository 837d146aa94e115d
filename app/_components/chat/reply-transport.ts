import { APICallError, DefaultChatTransport, type UIMessage } from "ai";
import { z } from "zod";

/** A run that starts again opens a new text part, which voids the earlier ones. */
export const textOf = (message: UIMessage | undefined) =>
  message?.parts.findLast((part) => part.type === "text")?.text ?? "";

/** The server keeps the history, so a request carries only the new message. */
export const replyTransport = new DefaultChatTransport({
  prepareSendMessagesRequest: ({ id, messages, body }) => ({
    body: { ...body, conversationId: id, messageId: messages.at(-1)?.id, text: textOf(messages.at(-1)) },
  }),
  prepareReconnectToStreamRequest: ({ body }) => ({ api: `/api/runs/${body?.runId}/stream` }),
});

const refusalSchema = z.object({ error: z.object({ message: z.string() }) });

export function explainSendFailure(error: Error | undefined) {
  if (!APICallError.isInstance(error)) return "It did not reach Troupe.";
  try {
    return refusalSchema.parse(JSON.parse(error.responseBody ?? "")).error.message;
  } catch {
    return `Something between you and Troupe answered with error ${error.statusCode}.`;
  }
}
