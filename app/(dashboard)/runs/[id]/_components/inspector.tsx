"use client";

import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { errorCode, useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { isRunning } from "../../_components/run-states.ts";
import { Exchange } from "./exchange.tsx";
import { Looks } from "./looks.tsx";
import { Notices } from "./notices.tsx";
import { PromptCard } from "./prompt-card.tsx";
import type { Run } from "./run.ts";
import { RunHeader } from "./run-header.tsx";
import { Steps } from "./steps.tsx";
import { Timing } from "./timing.tsx";
import { Usage } from "./usage.tsx";

const isSettled = (run: Run) => !isRunning(run.state) && run.delivery?.state !== "waiting";

export function Inspector({ id }: { id: string }) {
  const { href } = useCurrentSpace();
  const query = useQuery(
    useTRPC().runs.inspect.queryOptions(
      { id },
      {
        refetchInterval: ({ state }) => (state.data && !isSettled(state.data) ? 1000 : false),
        // Returning to a forgotten tab is no new look into a private conversation.
        refetchOnWindowFocus: false,
        refetchOnReconnect: false,
      },
    ),
  );
  const run = query.data;
  const back = { href: href("/runs"), label: "Runs" };

  if (!run || errorCode(query.error) === "NOT_FOUND") {
    return (
      <>
        <PageHeader title="Inspector" back={back} />
        {["NOT_FOUND", "BAD_REQUEST"].includes(errorCode(query.error) ?? "") ? (
          <EmptyState
            icon={SearchX}
            title="This reply is not here"
            description="Its conversation was deleted, or is not one that you may inspect."
          />
        ) : (
          <QueryView query={query} loading={<Skeleton className="h-96" />}>
            {() => null}
          </QueryView>
        )}
      </>
    );
  }

  return (
    <div className="@container">
      <RunHeader run={run} back={back} />
      <div className="grid @4xl:grid-cols-[minmax(0,1fr)_20rem] grid-cols-1 items-start gap-4">
        <div className="space-y-4">
          <Notices run={run} />
          <Exchange run={run} />
          <PromptCard run={run} />
        </div>
        <div className="space-y-4">
          {run.isPrivate && <Looks looks={run.looks} />}
          <Usage run={run} />
          <Timing timing={run.timing} />
          <Steps run={run} />
        </div>
      </div>
    </div>
  );
}
