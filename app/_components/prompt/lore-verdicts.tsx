"use client";

import { CircleCheck, CircleSlash } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { PromptView } from "@/server/inspector/describe-prompt.ts";
import { count } from "./quantities.ts";

type Verdict = PromptView["lore"]["verdicts"][number];

const AT_FIRST = 30;

export function tally(verdicts: Verdict[]) {
  const fired = verdicts.filter((verdict) => verdict.fired).length;
  const held = verdicts.length - fired;
  return `${count(fired)} ${fired === 1 ? "entry" : "entries"} fired${held > 0 ? `, ${count(held)} held back` : ""}`;
}

interface LoreVerdictsProps {
  verdicts: Verdict[];
  heading: (verdict: Verdict) => ReactNode;
}

/** Which entries fired and why, and then those that came close. */
export function LoreVerdicts({ verdicts, heading }: LoreVerdictsProps) {
  const [all, setAll] = useState(false);
  const sorted = verdicts.toSorted((a, b) => Number(b.fired) - Number(a.fired));
  return (
    <div className="space-y-2">
      <ul aria-label="Lore entries and their reasons" className="space-y-2">
        {sorted.slice(0, all ? undefined : AT_FIRST).map((verdict) => (
          <li key={`${verdict.bookId}:${verdict.entryId}`} className="wrap-anywhere flex gap-2">
            {verdict.fired ? (
              <CircleCheck className="mt-0.5 size-4 shrink-0 text-success" />
            ) : (
              <CircleSlash className="mt-0.5 size-4 shrink-0 text-muted-foreground" />
            )}
            <div className="relative min-w-0">
              <p>
                <span className="sr-only">{verdict.fired ? "Fired: " : "Held back: "}</span>
                {heading(verdict)}
              </p>
              <p className="text-muted-foreground text-xs">{verdict.why}</p>
            </div>
          </li>
        ))}
      </ul>
      {sorted.length > AT_FIRST && (
        <button type="button" aria-expanded={all} onClick={() => setAll(!all)} className="link h-6 text-xs">
          {all ? "Show fewer" : `Show all ${count(sorted.length)}`}
        </button>
      )}
    </div>
  );
}
