"use client";

import { useMutation } from "@tanstack/react-query";
import { Pencil, ThumbsDown, ThumbsUp, Trash2 } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { MOST_IN_A_PROMPT } from "@/server/conditioning/conditioning-schema.ts";
import type { Entry } from "./entry.ts";

const onError = (error: { message: string }) => void toast.error(error.message);

export function FeedbackRow({ entry, onEdit }: { entry: Entry; onEdit: () => void }) {
  const { id, kind, reason } = entry;
  const { conditioning } = useTRPC();
  const restore = useMutation(conditioning.restore.mutationOptions({ onError }));
  const undo = { label: "Undo", onClick: () => restore.mutate({ id }) };
  const remove = useMutation(
    conditioning.delete.mutationOptions({
      onError,
      onSuccess: () => toast("The feedback was deleted.", { duration: 15_000, action: undo }),
    }),
  );

  return (
    <li className="flex items-start gap-2 px-4 py-3">
      <div className="min-w-0 flex-1 space-y-1.5">
        <p className="wrap-anywhere">{reason}</p>
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted-foreground text-xs">
          <Badge tone={kind === "reward" ? "success" : "warning"}>
            {kind === "reward" ? <ThumbsUp /> : <ThumbsDown />}
            {kind === "reward" ? "More" : "Less"}
          </Badge>
          <span className="wrap-anywhere">
            {entry.authorName} · <RelativeTime date={entry.createdAt} />
            {entry.channelName && ` · only in #${entry.channelName}`}
            {entry.isPrivate && " · only in your private chats"}
            {entry.crowdedOut && ` · not in use, as a prompt holds ${MOST_IN_A_PROMPT}`}
          </span>
        </div>
      </div>
      <Button variant="ghost" size="icon-sm" aria-label={`Edit “${reason}”`} onClick={onEdit}>
        <Pencil />
      </Button>
      <Button
        variant="ghost"
        size="icon-sm"
        aria-label={`Delete “${reason}”`}
        onClick={() => remove.mutate({ id })}
      >
        <Trash2 />
      </Button>
    </li>
  );
}
