"use client";

import { useQuery } from "@tanstack/react-query";
import { Check, ChevronRight, CircleAlert, LoaderCircle, ShieldQuestion } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import type { ToolStep } from "@/server/conversations/tool-steps.ts";
import { ErrorState } from "../error-state.tsx";
import { Fold } from "../prompt/fold.tsx";
import { Skeleton } from "../ui/skeleton.tsx";

const LOOKS = {
  running: { icon: <LoaderCircle className="animate-spin text-primary" />, words: "Running…" },
  waiting: { icon: <ShieldQuestion className="text-warning" />, words: "Waiting for approval" },
  done: { icon: <Check className="text-success" />, words: "Done" },
  failed: { icon: <CircleAlert className="text-danger" />, words: "Failed" },
};

interface StepsProps {
  chatId: string;
  runId: string | null;
  steps: ToolStep[];
}

/** The tools that a reply used, each a fold. */
export function ToolSteps({ chatId, runId, steps }: StepsProps) {
  if (!runId || steps.length === 0) return null;
  return (
    <ol aria-label="Tools used" className="mb-2 flex flex-col items-start gap-1">
      {steps.map((step) => (
        <Step key={step.key} {...{ chatId, runId, step }} />
      ))}
    </ol>
  );
}

interface StepProps {
  chatId: string;
  runId: string;
  step: ToolStep;
}

function Step(props: StepProps) {
  const { label, state, ms } = props.step;
  const [open, setOpen] = useState(false);
  return (
    <li className="max-w-full rounded-lg border bg-card text-xs has-open:w-full">
      <details className="group/step" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className="flex min-h-7 list-none items-center gap-1.5 rounded-lg px-2 pointer-coarse:min-h-10 hover:bg-muted [&::-webkit-details-marker]:hidden [&>svg]:size-3.5 [&>svg]:shrink-0">
          {LOOKS[state].icon}
          <span className="truncate font-medium">{label}</span>
          <span className="shrink-0 text-muted-foreground tabular-nums">
            {LOOKS[state].words}
            {ms !== null && ms >= 1000 && ` after ${(ms / 1000).toFixed(1)} s`}
          </span>
          <ChevronRight className="ml-auto text-muted-foreground transition-transform group-open/step:rotate-90" />
        </summary>
        <div className="border-t p-2.5">{open && <Details {...props} />}</div>
      </details>
    </li>
  );
}

function Details({ chatId, runId, step }: StepProps) {
  const query = useQuery(useTRPC().chat.steps.queryOptions({ id: chatId, runId }, { gcTime: 0 }));
  const details = query.data?.find(({ key }) => key === step.key);
  if (query.error) return <ErrorState error={query.error} onRetry={() => query.refetch()} />;
  if (!details && query.isFetching) return <Skeleton className="h-10" />;
  if (!details) return <p className="text-muted-foreground">Its details are not kept any more.</p>;

  const rows = [...details.asked, { name: "What came back", value: details.answer || "Nothing yet." }];
  return (
    <dl className="space-y-2">
      {rows.map(({ name, value }) => (
        <div key={name}>
          <dt className="wrap-anywhere font-medium text-muted-foreground">{name}</dt>
          <dd className="wrap-anywhere whitespace-pre-wrap leading-5">
            <Fold text={value}>{value}</Fold>
          </dd>
        </div>
      ))}
    </dl>
  );
}
