import { type Draft, draft, mergeSources } from "../item.ts";
import type { Scene } from "../scene.ts";
import { asQuotation } from "../text/as-data.ts";

const LEAD =
  "They wrote again before you had sent the words below, so nobody has read them. Answer their latest message, and work in whatever of these still fits.";

export function unsent({ input }: Scene): Draft[] {
  if (!input.unsent) return [];
  const { text, sources } = input.unsent;
  return [draft("UNSENT", `${LEAD}\n${asQuotation(text)}`, { sources: mergeSources([sources]) })];
}
