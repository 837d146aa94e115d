"use client";

import { DatabaseZap } from "lucide-react";
import type { PromptView as Prompt } from "@/server/inspector/describe-prompt.ts";
import { cn } from "../ui/cn.ts";
import { BudgetBar } from "./budget-bar.tsx";
import { Decisions } from "./decisions.tsx";
import { LoreSummary } from "./lore-summary.tsx";
import { type Annotations, PromptBlock } from "./prompt-block.tsx";
import { tokens } from "./quantities.ts";
import { stretchesOf, ZONES } from "./zones.ts";

interface PromptViewProps extends Annotations {
  prompt: Prompt;
  /** For a narrow pane: lore starts folded, and the notes that tell of no loss follow the text. */
  textFirst?: boolean;
}

/** A prompt from top to bottom, as the model reads it. */
export function PromptView({ prompt, textFirst, ...annotations }: PromptViewProps) {
  const prefix = prompt.blocks.slice(0, prompt.blocks.findIndex((block) => block.cacheBoundary) + 1);
  const prefixTokens = prefix.reduce((sum, block) => sum + block.tokens, 0);
  return (
    <div className="min-w-0 space-y-4">
      <BudgetBar prompt={prompt} />
      <Decisions decisions={prompt.decisions.filter(({ loss }) => loss || !textFirst)} />
      <LoreSummary lore={prompt.lore} folded={textFirst} />
      {stretchesOf(prompt.blocks).map((stretch) => (
        <div key={stretch.key} className="overflow-clip rounded-lg border bg-card">
          <p className="flex items-center gap-2 border-b bg-sidebar px-3 py-2 text-muted-foreground text-xs">
            <span className={cn("size-2 shrink-0 rounded-xs", ZONES[stretch.zone].colour)} />
            <span className="whitespace-nowrap font-semibold text-foreground">{stretch.label}</span>
            <span className="flex-1 truncate">{ZONES[stretch.zone].help}</span>
            <span className="whitespace-nowrap tabular-nums">{tokens(stretch.tokens)}</span>
          </p>
          <ol aria-label={stretch.label} className="divide-y">
            {stretch.blocks.map((block) => (
              <li key={block.key}>
                <PromptBlock block={block} {...annotations} />
                {block.cacheBoundary && <CacheBoundary prefixTokens={prefixTokens} />}
              </li>
            ))}
          </ol>
        </div>
      ))}
      {textFirst && (
        <Decisions
          decisions={prompt.decisions.filter(({ loss }) => !loss)}
          label="Other choices made for this prompt"
        />
      )}
    </div>
  );
}

function CacheBoundary({ prefixTokens }: { prefixTokens: number }) {
  return (
    <p className="flex gap-2 border-info/50 border-t border-dashed bg-info-soft px-3 py-2 text-info text-xs">
      <DatabaseZap className="mt-px size-3.5 shrink-0" />
      <span>
        <strong className="font-semibold">Cache boundary.</strong> A provider can reuse the{" "}
        {tokens(prefixTokens)} above for the next reply, which is cheaper and faster.
      </span>
    </p>
  );
}
