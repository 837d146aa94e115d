"use client";

import { Pencil, RotateCw } from "lucide-react";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { RelativeTime } from "../relative-time.tsx";
import { Alert } from "../ui/alert.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { messageCount, SummarisedMessages } from "./summarised-messages.tsx";

export type Summary = RouterOutputs["summaries"]["get"]["summaries"][number];

const PLACES: Record<Summary["place"], string> = {
  "in use": "In the prompt now",
  replacement: "Its new version",
  overdue: "Due next",
  ahead: "For when the history moves on",
};

interface Props {
  id: string;
  summary: Summary;
  /** Some summary is being written. */
  busy: boolean;
  onEdit: () => void;
  onRedo: () => void;
}

export function SummaryItem({ id, summary, busy, onEdit, onRedo }: Props) {
  const { state, place, text, problem } = summary;
  return (
    <li className="space-y-2 border-t p-4 sm:px-5">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="font-medium">{PLACES[place]}</h3>
        {summary.edited && <Badge>Edited</Badge>}
        {state === "ready" && (
          <span className="text-muted-foreground text-xs">
            {messageCount(summary.messageCount)} · <RelativeTime date={summary.createdAt} />
          </span>
        )}
        <div className="ml-auto flex gap-2">
          {state === "ready" && (
            <Button size="sm" onClick={onEdit}>
              <Pencil />
              Edit
            </Button>
          )}
          {state !== "waiting" && (
            <Button size="sm" disabled={busy} onClick={onRedo}>
              <RotateCw />
              {state === "failed" ? "Try again" : "Write again"}
            </Button>
          )}
        </div>
      </div>
      {state === "waiting" && (
        <Alert tone="info" title={problem ? "It will be tried again shortly" : "It is being written…"}>
          {problem}
        </Alert>
      )}
      {state === "failed" && (
        <Alert tone="warning" title="It could not be written">
          {problem} {place !== "replacement" && "Without it, older messages are simply cut off."}
        </Alert>
      )}
      {state === "ready" &&
        (text ? (
          <p className="wrap-anywhere max-w-prose whitespace-pre-wrap">{text}</p>
        ) : (
          <p className="text-muted-foreground">It is empty.</p>
        ))}
      {place !== "replacement" && (
        <SummarisedMessages id={id} summaryId={summary.id} label="What it is made from" />
      )}
    </li>
  );
}
