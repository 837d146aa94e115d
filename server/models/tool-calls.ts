import { jsonSchema, type ProviderMetadata, type ToolSet } from "ai";
import type { ToolCall, ToolDefinition } from "../context/index.ts";
import { storable } from "../text.ts";

/** As the model wrote it: the name may be of no tool, and the input of any shape. */
export type RequestedCall = Omit<ToolCall, "output">;

/** With no `execute` and no validator, the SDK only reports calls. Checking and running them is the run's work. */
export function toolSet(tools: readonly ToolDefinition[]): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema }) => [
      name,
      { description, inputSchema: jsonSchema(inputSchema ?? { type: "object" }) },
    ]),
  );
}

export function requestedCall(part: {
  toolCallId: string;
  toolName: string;
  input: unknown;
  providerMetadata?: ProviderMetadata;
}): RequestedCall {
  const providerOptions = Object.fromEntries(
    Object.entries(part.providerMetadata ?? {}).map(([provider, fields]) => [
      provider,
      Object.fromEntries(
        Object.entries(fields).flatMap(([key, value]) => (typeof value === "string" ? [[key, value]] : [])),
      ),
    ]),
  );
  // The call is sent back with its result, and providers refuse arguments that are not an object.
  const isObject = typeof part.input === "object" && part.input !== null && !Array.isArray(part.input);
  return {
    id: storable(part.toolCallId),
    name: storable(part.toolName),
    input: isObject ? part.input : {},
    ...(part.providerMetadata && { providerOptions }),
  };
}
