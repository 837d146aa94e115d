import type { ModelError } from "./model-error.ts";
import type { ModelTarget } from "./model-target.ts";

/** The SDK makes up for these with a forced call of a tool, which rules out thinking and any text before it. */
const CLAUDE_WITHOUT = /claude-(?:instant|[23]|(?:opus|sonnet)-4(?:-0|-\d{8}|$))/;
const GEMINI_WITHOUT_TOOLS = /gemini-[12]\b/;

/** Whether a request can hold the model to a JSON schema, and lose nothing else by it. */
export function takesSchema(
  { provider, modelId }: Pick<ModelTarget, "provider" | "modelId">,
  request: { tools: boolean; prefill: boolean },
) {
  // A schema starts the reply at its opening brace, wherever the prefill had got to.
  if (request.prefill) return false;
  const id = modelId.toLowerCase();
  switch (provider.kind) {
    case "openai":
      return true;
    case "anthropic":
      return id.includes("claude-") && !CLAUDE_WITHOUT.test(id);
    case "google":
      return id.includes("gemini-") && !(request.tools && GEMINI_WITHOUT_TOOLS.test(id));
    case "openai-compatible":
      // Servers of open models hold every token to the schema. They do not complain, but no tool is ever called.
      return !request.tools || /^openai\/(?!gpt-oss)/.test(id);
  }
}

/** Whether a refusal names the schema. Many servers say only that the request is invalid. */
export const namesSchema = ({ message }: ModelError) =>
  /response.?(?:format|mime|json|schema)|json.?(?:schema|mode|object)|output.?(?:config|format)|structured.output|grammar|guided/i.test(
    message,
  );
