"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { ProgressBar } from "@/app/_components/progress-bar.tsx";
import { StatusDot } from "@/app/_components/status-dot.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { TRIAL } from "@/server/models/trial/trial-model.ts";

type Trial = RouterOutputs["trialModel"]["get"];

const TITLE = "Run a small model on this machine";

/** The offer, then its download. Once the model is in the catalogue, this shows nothing. */
export function TrialCard({ onAdded, className }: { onAdded?: () => void; className?: string }) {
  const queryClient = useQueryClient();
  const { data: trial, isFetchedAfterMount } = useQuery(
    useTRPC().trialModel.get.queryOptions(undefined, {
      refetchInterval: ({ state }) => (state.data?.busy ? 500 : false),
    }),
  );

  const announce = useEffectEvent(async () => {
    await queryClient.invalidateQueries();
    onAdded?.();
  });
  const added = isFetchedAfterMount ? trial?.added : undefined;
  const wasAdded = useRef(added);
  useEffect(() => {
    if (added && wasAdded.current === false) void announce();
    wasAdded.current = added;
  }, [added]);

  if (!trial || trial.lockedBy || (trial.added && !trial.busy)) return null;
  return (
    <Card role="group" aria-label={TITLE} className={className}>
      <CardHeader
        title={
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
            {TITLE} <Badge tone="warning">Trial · low quality</Badge>
          </span>
        }
        description={`No key, and no cost. It shows that Troupe works, but it loses the thread, makes things up, writes only English and cannot use tools or see images. It is a download of ${TRIAL.megabytes} MB from Hugging Face, and takes a little over 1 GB of memory while it is in use.`}
      />
      <CardContent className="space-y-3">
        <Steps trial={trial} />
      </CardContent>
    </Card>
  );
}

function Steps({ trial }: { trial: Trial }) {
  const trpc = useTRPC();
  const install = useMutation(trpc.trialModel.install.mutationOptions());
  const discard = useMutation(trpc.trialModel.discard.mutationOptions());
  const { busy, downloaded, megabytesReceived: received } = trial;
  const problem = install.error?.message ?? discard.error?.message ?? trial.problem;
  const discardButton = (label: string) => (
    <Button variant="ghost" loading={discard.isPending} onClick={() => discard.mutate()}>
      {label}
    </Button>
  );

  return (
    <>
      {problem && <Alert tone="danger">{problem}</Alert>}
      {busy ? (
        <>
          <StatusDot tone="info" pulse className="tabular-nums">
            {received === null ? "Starting the model" : `Downloading: ${received} of ${TRIAL.megabytes} MB`}
          </StatusDot>
          <ProgressBar
            label="Download"
            share={received === null ? Number(downloaded) : received / TRIAL.megabytes}
          />
          <div className="flex items-center justify-between gap-4">
            <p className="text-[0.8125rem] text-muted-foreground">It carries on if you leave this page.</p>
            {!trial.added && discardButton("Cancel")}
          </div>
        </>
      ) : (
        <div className="flex flex-wrap gap-2">
          <Button loading={install.isPending} onClick={() => install.mutate()}>
            <Download />
            {problem ? "Try again" : downloaded ? "Use it again" : "Download and try it"}
          </Button>
          {downloaded && discardButton("Delete the download")}
        </div>
      )}
    </>
  );
}
