import { isDeepStrictEqual } from "node:util";
import { excerpt } from "../text.ts";
import { ApiError } from "./api-error.ts";
import { requestSchema } from "./request-schema.ts";

/** Whatever these say, the answer is the same. */
const WITHOUT_EFFECT = [
  ...["user", "safety_identifier", "metadata", "store", "service_tier", "prediction", "parallel_tool_calls"],
  ...["prompt_cache_key", "prompt_cache_options", "prompt_cache_retention"],
];

const OWN_TOOLS = "A persona uses the tools that its admins have given it, and cannot call a client's.";
const NO_TOKENS = "A persona can be answered by several models, each with tokens of its own.";
const ONLY_TEXT = "Replies are text alone.";

/** Many clients send these whether or not they are used, so the values that ask for nothing are let through. */
const UNSUPPORTED = new Map<string, { harmless: unknown[]; why: string }>(
  Object.entries({
    n: { harmless: [1], why: "A request gets one reply. Send it again for another." },
    tools: { harmless: [[]], why: OWN_TOOLS },
    functions: { harmless: [[]], why: OWN_TOOLS },
    tool_choice: { harmless: ["none", "auto"], why: OWN_TOOLS },
    function_call: { harmless: ["none", "auto"], why: OWN_TOOLS },
    web_search_options: { harmless: [], why: "A persona searches if its admins have given it that tool." },
    response_format: { harmless: [{ type: "text" }], why: "A persona answers in its own words." },
    verbosity: { harmless: ["medium"], why: "Ask for that in a system message." },
    logprobs: { harmless: [false, 0], why: NO_TOKENS },
    top_logprobs: { harmless: [0], why: NO_TOKENS },
    logit_bias: { harmless: [{}, []], why: NO_TOKENS },
    modalities: { harmless: [["text"]], why: ONLY_TEXT },
    audio: { harmless: [], why: ONLY_TEXT },
  }),
);

export const unsupported = (param: string, why: string) =>
  new ApiError(400, `“${param}” is not supported. ${why}`, { code: "unsupported_parameter", param });

/** Throws for the first parameter that asks for something and would go unheeded. */
export function refuseParameters(body: object) {
  for (const [name, value] of Object.entries(body)) {
    if (value === null || Object.hasOwn(requestSchema.shape, name) || WITHOUT_EFFECT.includes(name)) continue;
    const known = UNSUPPORTED.get(name);
    if (!known) {
      const param = excerpt(name, 80);
      const problem = `“${param}” is not a parameter that Troupe knows. Leave it out.`;
      throw new ApiError(400, problem, { code: "unknown_parameter", param });
    }
    if (!known.harmless.some((one) => isDeepStrictEqual(one, value))) throw unsupported(name, known.why);
  }
}
