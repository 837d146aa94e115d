import type { Draft } from "../item.ts";
import type { Traced } from "../macros/trace.ts";
import { digest } from "../text/digest.ts";

/** What an override owes to `{{original}}`, so that a change there is not blamed on the card. */
export function quotedOriginal(
  override: Traced,
  { label, source, expanded }: { label: string; source: string; expanded: Traced },
): Pick<Draft, "original"> {
  const text = expanded.text.trim();
  if (!text || !override.text.includes(text)) return {};
  return {
    original: {
      label,
      templateDigest: digest(source),
      textDigest: digest(text),
      ...(expanded.random && { randomised: true }),
      ...(expanded.volatile && { volatile: true }),
    },
  };
}
