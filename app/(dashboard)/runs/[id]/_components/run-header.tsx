"use client";

import { useMutation } from "@tanstack/react-query";
import { MessageCircle, Square } from "lucide-react";
import Link from "next/link";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Avatar } from "@/app/_components/avatar.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { isRunning } from "../../_components/run-states.ts";
import { StateBadge } from "../../_components/state-badge.tsx";
import type { Run } from "./run.ts";
import { useRunSpace } from "./use-run-space.ts";

export function RunHeader({ run, back }: { run: Run; back: { href: string; label: string } }) {
  const { href } = useRunSpace(run);
  const stop = useMutation(
    useTRPC().runs.stop.mutationOptions({ onError: (error) => toast.error(error.message) }),
  );
  return (
    <PageHeader
      back={back}
      leading={<Avatar name={run.persona.name} src={run.persona.avatarUrl} size="lg" />}
      title={`${run.persona.name}’s reply to ${run.trigger.authorName}`}
      description={
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <span role="status" className="flex">
            <StateBadge state={run.state} undelivered={run.delivery?.state === "failed"} />
          </span>
          <span>
            {run.place} · {run.spaceName} · <RelativeTime date={run.createdAt} />
          </span>
        </div>
      }
      action={
        <>
          {run.chatId && (
            <Button asChild>
              <Link href={href(`/chat/${run.chatId}${run.lane === "system" ? "?lane=system" : ""}`)}>
                <MessageCircle />
                Open the chat
              </Link>
            </Button>
          )}
          {isRunning(run.state) && (
            <Button variant="danger" loading={stop.isPending} onClick={() => stop.mutate({ id: run.id })}>
              <Square />
              Stop
            </Button>
          )}
        </>
      }
    />
  );
}
