import type { ListToolsResult, MCPClient } from "@ai-sdk/mcp";
import type { StoredMcpTool } from "../../../db/schema/index.ts";
import { excerpt } from "../../text.ts";
import type { Hider } from "./hide-secrets.ts";

const MAX_TOOLS = 128;
const MAX_PAGES = 20;
const MAX_SCHEMA = 20_000;

/** A server's tools, cut to size. One whose schema is too large to show a model, or to store, is left out. */
export async function readTools(client: MCPClient, hide: Hider, signal: AbortSignal) {
  const tools = new Map<string, StoredMcpTool>();
  let cursor: string | undefined;
  for (let page = 0; page < MAX_PAGES && tools.size < MAX_TOOLS; page++) {
    const answer = await client.listTools({ params: cursor ? { cursor } : undefined, options: { signal } });
    for (const tool of answer.tools.flatMap((listed) => tidy(listed, hide) ?? [])) tools.set(tool.name, tool);
    cursor = answer.nextCursor;
    if (!cursor) break;
  }
  // In an order of our own, so that a server that shuffles them does not move the prompt's prefix.
  return [...tools.values()].sort((a, b) => (a.name < b.name ? -1 : 1)).slice(0, MAX_TOOLS);
}

function tidy(tool: ListToolsResult["tools"][number], hide: Hider): StoredMcpTool | undefined {
  const { name, title, description = "" } = tool;
  const { $schema: _, properties = {}, ...rest } = tool.inputSchema;
  const schema = JSON.stringify({ ...rest, type: "object", properties }, (_, value) =>
    typeof value === "string" ? hide(value) : value,
  );
  if (schema.length > MAX_SCHEMA || /\\u(0000|d[89a-f])/.test(schema) || !/^[^\p{C}]{1,200}$/u.test(name)) {
    return undefined;
  }
  return {
    name,
    title: excerpt(hide(title || name), 80),
    // Invisible characters could tell the model what the admin who allows the tool cannot read.
    description: excerpt(hide(description).replace(/\p{Default_Ignorable_Code_Point}/gu, ""), 1000),
    inputSchema: JSON.parse(schema),
  };
}
