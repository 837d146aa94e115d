import { createMCPClient, MCPClientError } from "@ai-sdk/mcp";
import { TroupeError } from "../../errors.ts";
import type { Vault } from "../../installation/vault.ts";
import { excerpt } from "../../text.ts";
import { type Hider, secretHider } from "./hide-secrets.ts";
import { httpTransport } from "./http-transport.ts";
import type { McpServer } from "./mcp-server.ts";
import { stdioTransport } from "./stdio-transport.ts";

export type Connection = Awaited<ReturnType<typeof connect>>;

/** It fails only with a `TroupeError`, which holds no secret. */
export async function connect({ target, secrets }: McpServer, vault: Vault, signal: AbortSignal) {
  const values = Object.fromEntries(secrets.map(({ name, sealed }) => [name, vault.decrypt(sealed)]));
  const hide = secretHider(Object.values(values));
  let complaints = "";
  const transport =
    target.kind === "http"
      ? httpTransport(target, values)
      : stdioTransport(target, values, (text) => {
          complaints = hide(complaints + text).slice(-300);
        });
  try {
    const client = await createMCPClient({
      transport,
      clientName: "troupe",
      initializationOptions: { signal },
    });
    return { client, hide };
  } catch (error) {
    const said = complaints.trim() && ` Its program last printed: ${excerpt(complaints, 300)}`;
    throw new TroupeError("unavailable", explainFailure(error, hide, signal) + said);
  }
}

/** The SDK's own messages quote the address and whatever page came back, so they are not passed on. */
export function explainFailure(error: unknown, hide: Hider, signal: AbortSignal) {
  if (signal.aborted) return "It did not answer in time. Check that it is running.";
  // The guard's own remedy, the list of allowed addresses, is of no use here.
  if (error instanceof TroupeError && error.code === "forbidden") {
    return "Its address is not public. The owner can edit this server and say that it is on their own network.";
  }
  if (error instanceof TroupeError) return error.message;
  const { statusCode: status = 0, code, message = "" } = MCPClientError.isInstance(error) ? error : {};
  if (status === 401 || status === 403) {
    return `It refused Troupe (status ${status}). Check the key in its headers. Signing in with OAuth is not supported.`;
  }
  if (status >= 300 && status < 400) return "It redirects to another address. Enter that one instead.";
  if (status === 404 || status === 405) {
    return `There is no Streamable HTTP server at that address (status ${status}). The right one often ends in /mcp.`;
  }
  if (status) return `It answered with status ${status}. Try again later.`;
  if (code !== undefined) return `It reported an error: “${excerpt(hide(message), 200)}”`;
  if (message.includes("does not support tools")) return "It offers no tools, and Troupe uses nothing else.";
  return "It closed the connection, or did not answer as an MCP server does.";
}
