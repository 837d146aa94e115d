"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Alert } from "./ui/alert.tsx";
import { Button } from "./ui/button.tsx";

const REFRESH_MS = 5000;

/** Tells of the messages that wait for Retry or Dismiss, wherever the reader may see them. */
export function UndeliveredNotice({ className }: { className?: string }) {
  const { href } = useCurrentSpace();
  const { data: count } = useQuery(
    useTRPC().runs.countUndelivered.queryOptions(undefined, { refetchInterval: REFRESH_MS }),
  );
  if (!count) return null;
  return (
    <Alert
      tone="warning"
      title={`${count === 1 ? "A message" : `${count.toLocaleString("en")} messages`} could not be delivered`}
      className={className}
      action={
        <Button asChild size="sm">
          <Link href={href("/runs?tab=undelivered&scope=all")}>See why, and retry</Link>
        </Button>
      }
    />
  );
}
