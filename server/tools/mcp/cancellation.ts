import type { JSONRPCMessage } from "@ai-sdk/mcp";

/**
 * The client only stops waiting for an aborted call. This tells the server too, so that it can stop its work.
 * See https://modelcontextprotocol.io/specification/2025-06-18/basic/utilities/cancellation
 */
export function cancelOnAbort(
  message: JSONRPCMessage,
  signal: AbortSignal | null | undefined,
  send: (notice: JSONRPCMessage) => Promise<unknown>,
) {
  if (!("method" in message && "id" in message && message.method === "tools/call")) return;
  const params = { requestId: message.id };
  const cancel = () => send({ jsonrpc: "2.0", method: "notifications/cancelled", params }).catch(() => {});
  signal?.addEventListener("abort", cancel, { once: true });
}
