"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";

const REFRESH_MS = 5000;

export const useOutages = () =>
  useQuery(useTRPC().models.outages.queryOptions(undefined, { refetchInterval: REFRESH_MS })).data ?? [];

/** Says which providers are failing and why, also while a fallback hides that from the people who chat. */
export function Outages({ action, className }: { action?: ReactNode; className?: string }) {
  return useOutages().map(({ providerId, name, failures, problem, failedAt, heldBack }) => (
    <Alert
      key={providerId}
      tone={heldBack ? "danger" : "warning"}
      title={heldBack ? `${name} is down` : `${name} is failing`}
      action={action}
      className={className}
    >
      <p>{problem}</p>
      <p className="mt-1">
        {failures === 1 ? "One call has failed" : `${failures} calls in a row have failed, the last`}{" "}
        <RelativeTime date={failedAt} />.{" "}
        {heldBack &&
          "Replies go to a fallback if there is one, and a call is let through every 15 seconds to see if it is back."}
      </p>
    </Alert>
  ));
}
