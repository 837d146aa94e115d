"use client";

import Link from "next/link";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { duration, share, tokens } from "@/app/_components/prompt/quantities.ts";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { agreedLooks } from "../../_components/agreed-looks.ts";
import type { Run, SentPrompt } from "./run.ts";

// The shortest time for which providers keep a cached prefix.
const CACHE_LIFE_MS = 5 * 60_000;

interface ComparisonProps {
  run: Run;
  prompt: SentPrompt;
  onShow: (key: string) => void;
}

export function Comparison({ run, prompt: { comparison, blocks, budget }, onShow }: ComparisonProps) {
  const { href } = useCurrentSpace();
  if (!comparison) return <Alert>This conversation has no earlier prompt to compare with.</Alert>;

  const { cause, sentence, sharedTokens, previousModelName, gapMs, previousRunId } = comparison;
  const culprit = blocks.find(({ key }) => key === comparison.key);
  const intact = cause === "nothing";
  return (
    <Alert
      tone={intact ? "success" : cause === "stride" ? "info" : "warning"}
      title={intact ? sentence : `What broke the cached prefix: ${sentence}`}
    >
      <p>
        This prompt shares its first {tokens(sharedTokens)} ({share(sharedTokens, budget.used)}) with the one
        before.
        {previousModelName && ` That one went to ${previousModelName}, and models do not share a cache.`}
        {gapMs !== null &&
          gapMs > CACHE_LIFE_MS &&
          ` They were ${duration(gapMs)} apart, so the provider may have emptied its cache.`}
      </p>
      <p className="flex flex-wrap gap-x-4 leading-6">
        {culprit && (
          <button type="button" className="link" onClick={() => onShow(culprit.key)}>
            Show the block
          </button>
        )}
        <Link
          href={href(
            `/runs/${previousRunId}${comparison.key ? `?block=${encodeURIComponent(comparison.key)}` : ""}`,
          )}
          prefetch={false}
          onClick={() => run.othersPrivate && agreedLooks.add(previousRunId)}
          className="link"
        >
          Open the run before{run.othersPrivate && " (your look is logged)"}
        </Link>
      </p>
    </Alert>
  );
}
