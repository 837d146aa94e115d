"use client";

import { useQuery } from "@tanstack/react-query";
import { Lock, SearchX } from "lucide-react";
import { useState } from "react";
import { errorCode, useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { ErrorState } from "@/app/_components/error-state.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { agreedLooks } from "../../_components/agreed-looks.ts";
import { isRunning } from "../../_components/run-states.ts";
import type { Run } from "./run.ts";
import { Trace } from "./trace.tsx";

const isSettled = (run: Run) => !isRunning(run.state) && run.delivery?.state !== "waiting";

export function Inspector({ id }: { id: string }) {
  const back = { href: useCurrentSpace().href("/runs"), label: "Runs" };
  const [agreed, setAgreed] = useState(agreedLooks.has(id));
  const query = useQuery(
    useTRPC().runs.inspect.queryOptions(
      { id, askFirst: !agreed },
      {
        refetchInterval: ({ state }) =>
          state.data && !isSettled(state.data) && !errorCode(state.error) ? 1000 : false,
        // Returning to a forgotten tab is no new look into a private conversation.
        refetchOnWindowFocus: false,
        refetchOnReconnect: false,
      },
    ),
  );
  const code = errorCode(query.error);
  const gone = code === "NOT_FOUND" || code === "BAD_REQUEST";
  if (query.data && !gone) return <Trace run={query.data} back={back} />;

  return (
    <>
      <PageHeader title="Inspector" back={back} />
      {gone ? (
        <EmptyState
          icon={SearchX}
          title="This reply is not here"
          description="Its conversation was deleted, or is not one that you may inspect."
        />
      ) : code === "FORBIDDEN" ? (
        <EmptyState
          icon={Lock}
          title="This reply is private"
          description={query.error?.message}
          action={<Button onClick={() => setAgreed(true)}>Open (your look is logged)</Button>}
        />
      ) : query.error ? (
        <ErrorState error={query.error} onRetry={() => query.refetch()} retrying={query.isFetching} />
      ) : (
        <Skeleton className="h-96" />
      )}
    </>
  );
}
