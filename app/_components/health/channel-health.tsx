"use client";

import { useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { StatusDot } from "@/app/_components/status-dot.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";

type Channel = NonNullable<RouterOutputs["spaces"]["health"]>["channels"][number];

// Worst first.
const STATES = [
  { tone: "danger", label: "Cannot reply" },
  { tone: "warning", label: "Limited" },
  { tone: "success", label: "Ready" },
  { tone: "neutral", label: "Replies are off" },
] as const;

function stateOf({ enabled, missing, problems }: Channel) {
  if (!enabled) return 3;
  if (missing.some(({ essential }) => essential)) return 0;
  return missing.length + problems.length > 0 ? 1 : 2;
}

/** What the bot lacks in each channel of a server, as its platform says now. */
export function ChannelHealth({ spaceId }: { spaceId: string }) {
  const query = useQuery(useTRPC().spaces.health.queryOptions({ spaceId }));
  return (
    <QueryView query={query}>
      {(health) => {
        if (!health) {
          return <EmptyState title="No channels to check" description="The bot is not in this server." />;
        }
        const channels = health.channels.toSorted((a, b) => stateOf(a) - stateOf(b));
        const ailing = channels.filter((channel) => stateOf(channel) < 2).length;
        return (
          <div className="space-y-4">
            {query.error && <Alert tone="danger">{query.error.message}</Alert>}
            {health.personas.map(({ id, name, problem }) => (
              <Alert key={id} tone="warning" title={`${name} is shown under another name`}>
                {problem}
              </Alert>
            ))}
            <Card>
              <CardHeader
                title="Channel health"
                description={
                  ailing === 0
                    ? "The bot has what it needs wherever replies are on."
                    : `Something is in the bot’s way in ${ailing} of ${channels.length}.`
                }
                action={
                  <Button size="sm" loading={query.isFetching} onClick={() => query.refetch()}>
                    <RefreshCw />
                    Check again
                  </Button>
                }
              />
              {ailing > 0 && <CardContent className="text-muted-foreground">{health.remedy}</CardContent>}
              <ul aria-label="Channel health">
                {channels.map((channel) => (
                  <ChannelReport key={channel.id} channel={channel} />
                ))}
              </ul>
            </Card>
          </div>
        );
      }}
    </QueryView>
  );
}

function ChannelReport({ channel }: { channel: Channel }) {
  const { tone, label } = STATES[stateOf(channel)];
  return (
    <li className="wrap-anywhere space-y-1 border-t px-4 py-3 sm:px-5">
      <div className="flex items-baseline justify-between gap-4">
        <p>
          <span className="font-medium">#{channel.name}</span>
          {channel.category && <span className="text-muted-foreground"> in {channel.category}</span>}
        </p>
        <StatusDot tone={tone} className="shrink-0">
          {label}
        </StatusDot>
      </div>
      {channel.missing.map(({ permission, neededFor }) => (
        <p key={permission} className="text-muted-foreground">
          Missing <span className="font-medium text-foreground">{permission}</span>, needed for {neededFor}.
        </p>
      ))}
      {channel.problems.map((problem) => (
        <p key={problem} className="text-muted-foreground">
          {problem}
        </p>
      ))}
    </li>
  );
}
