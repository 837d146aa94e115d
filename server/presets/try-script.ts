import { z } from "zod";
import { requireRole } from "../accounts/actor.ts";
import { regexScriptSchema } from "../context/regex/regex-schema.ts";
import { runScripts } from "../context/regex/run-scripts.ts";
import type { Caller } from "../services.ts";
import { textUpTo } from "../text.ts";

export const trialSchema = z.object({
  spaceId: z.uuid(),
  script: regexScriptSchema.pick({ find: true, replace: true, trim: true }),
  text: textUpTo(32_000),
});

/** What a script makes of a sample, under the limits of a real run. Macros stay as text. */
export function tryScript({ actor }: Caller, { spaceId, script, text }: z.infer<typeof trialSchema>) {
  requireRole(actor, spaceId, "admin");
  const everywhere = regexScriptSchema.parse({ ...script, placements: ["user"] });
  const { texts, problems } = runScripts([everywhere], [{ text, placement: "user" }], "stored");
  return { text: texts[0] ?? text, problem: problems[0]?.message ?? null };
}
