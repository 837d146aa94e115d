"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import Link from "next/link";
import { toast } from "sonner";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

type Message = RouterOutputs["runs"]["undelivered"]["items"][number];

export function UndeliveredRow({ message }: { message: Message }) {
  const { speakerName, meantFor, place, spaceName, postedParts, outOfDate } = message;
  return (
    <li className="flex flex-wrap items-start gap-3 px-4 py-3 sm:px-5">
      <Avatar name={speakerName} src={message.avatarUrl} />
      <div className="wrap-anywhere min-w-0 flex-1 basis-56 space-y-1">
        <Words message={message} />
        <p className="text-muted-foreground text-xs">
          {speakerName}
          {meantFor && ` to ${meantFor}`} · {place} · {spaceName} · <RelativeTime date={message.at} />
        </p>
        <p>
          {message.retried && !message.stillTrying && (
            <strong className="font-medium">The retry failed too. </strong>
          )}
          {message.problem}
        </p>
        {outOfDate && <p className="text-muted-foreground">It cannot be retried. {outOfDate}</p>}
        {!outOfDate && postedParts > 0 && (
          <p className="text-muted-foreground">
            {postedParts === 1 ? "One part was" : `${postedParts} parts were`} posted, and will not be
            repeated.
          </p>
        )}
      </div>
      <div className="ml-auto flex gap-2">
        {message.stillTrying ? <Badge tone="info">Still trying</Badge> : <Actions message={message} />}
      </div>
    </li>
  );
}

function Words({ message: { othersPrivate, excerpt, runId } }: { message: Message }) {
  const { href } = useCurrentSpace();
  if (othersPrivate) {
    return (
      <p className="flex items-center gap-1.5 text-muted-foreground">
        <Lock className="size-3.5" />
        Private
      </p>
    );
  }
  const words = excerpt || "A message without text";
  return (
    <p className="line-clamp-2 font-medium">
      {runId ? (
        <Link href={href(`/runs/${runId}`)} prefetch={false} className="underline-offset-2 hover:underline">
          {words}
        </Link>
      ) : (
        words
      )}
    </p>
  );
}

function Actions({ message: { id, outOfDate } }: { message: Message }) {
  const { runs } = useTRPC();
  const queryClient = useQueryClient();
  const after = {
    onError: (error: { message: string }) => toast.error(error.message),
    onSettled: () => queryClient.invalidateQueries(runs.pathFilter()),
  };
  const retry = useMutation(
    runs.retryDelivery.mutationOptions({
      ...after,
      onSuccess: () => toast("Sending it again. It leaves this list once it has arrived."),
    }),
  );
  const restore = useMutation(runs.restoreDelivery.mutationOptions(after));
  const dismiss = useMutation(
    runs.dismissDelivery.mutationOptions({
      ...after,
      onSuccess: () =>
        toast("Dismissed", { action: { label: "Undo", onClick: () => restore.mutate({ id }) } }),
    }),
  );
  return (
    <>
      {!outOfDate && (
        <Button size="sm" loading={retry.isPending} onClick={() => retry.mutate({ id })}>
          Retry
        </Button>
      )}
      <Button size="sm" variant="ghost" loading={dismiss.isPending} onClick={() => dismiss.mutate({ id })}>
        Dismiss
      </Button>
    </>
  );
}
