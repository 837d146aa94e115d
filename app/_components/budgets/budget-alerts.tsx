"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { RelativeTime } from "../relative-time.tsx";
import { Alert } from "../ui/alert.tsx";
import { Button } from "../ui/button.tsx";

const REFRESH_MS = 15_000;
const MOST_SHOWN = 4;

/** The limits that have been passed, wherever the reader is an admin. */
export const useBudgetAlerts = (enabled = true) =>
  useQuery(useTRPC().budgets.alerts.queryOptions(undefined, { refetchInterval: REFRESH_MS, enabled })).data ??
  [];

interface BudgetAlertsProps {
  /** Whose limits the page already shows, so that they need no link. Null is the installation. */
  shownSpaceId?: string | null;
  className?: string;
}

export function BudgetAlerts({ shownSpaceId, className }: BudgetAlertsProps) {
  // People near their own allowances every day, so only a stop is news, and only away from the gauges.
  const alerts = useBudgetAlerts().filter(
    ({ personal, state }) => !personal || (state === "stopping" && shownSpaceId === undefined),
  );
  return alerts.slice(0, MOST_SHOWN).map(({ key, state, personal, text, resetsAt, spaceId }) => (
    <Alert
      key={key}
      tone={personal ? "neutral" : state === "stopping" ? "danger" : "warning"}
      title={text}
      className={className}
      action={
        spaceId !== shownSpaceId && (
          <Button asChild size="sm">
            <Link href={spaceId ? `/budgets?tab=server&server=${spaceId}` : "/budgets?tab=installation"}>
              See the limit
            </Link>
          </Button>
        )
      }
    >
      {state === "stopping" ? "Replies that it covers are stopped. " : "Replies go on. "}
      It resets <RelativeTime date={resetsAt} />.
    </Alert>
  ));
}
