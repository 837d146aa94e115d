import { type Draft, draft, mergeSources } from "../item.ts";
import type { Scene } from "../scene.ts";
import { asData } from "../text/as-data.ts";

/** Any member can hold a key, so these are no templates, and stay out of the system zone, which is the admins'. */
export function clientInstructions({ input: { clientInstructions: sent } }: Scene): Draft[] {
  const block = (tag: Draft["tag"], lead: string, text = "") =>
    text.trim() ? [draft(tag, `${lead}: ${asData(text)}`, { sources: mergeSources([sent?.sources]) })] : [];
  return [
    ...block("CLIENT_PROMPT", "For this conversation", sent?.opening),
    ...block("CLIENT_NOTE", "For this reply", sent?.later),
  ];
}
