import type { PromptView } from "@/server/inspector/describe-prompt.ts";
import { Advanced } from "../advanced.tsx";
import { LoreVerdicts, tally } from "./lore-verdicts.tsx";
import { count } from "./quantities.ts";

/** A long list starts folded, or it would push the prompt off the screen. */
const FEW = 6;

export function LoreSummary({
  lore: { verdicts, omitted },
  folded,
}: Pick<PromptView, "lore"> & { folded?: boolean }) {
  if (verdicts.length === 0) return null;
  const more = omitted > 0 ? `, and ${count(omitted)} more that were not recorded` : "";
  return (
    <Advanced
      label={`Lore: ${tally(verdicts)}${more}`}
      open={!folded && verdicts.length <= FEW}
      className="rounded-lg border bg-card px-3 py-1.5 open:pb-3 [&>div]:mt-1.5 [&>summary]:h-auto [&>summary]:min-h-7"
    >
      <LoreVerdicts
        verdicts={verdicts}
        heading={({ title, bookName }) => (
          <>
            <span className="font-medium">{title}</span>{" "}
            <span className="text-muted-foreground text-xs">in {bookName}</span>
          </>
        )}
      />
    </Advanced>
  );
}
