"use client";

import { useMutation } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Alert } from "../ui/alert.tsx";
import { Button } from "../ui/button.tsx";
import type { Chat } from "./chat.ts";
import { InspectLink } from "./messages.tsx";

interface UnansweredProps {
  chat: Chat;
  unanswered: NonNullable<Chat["unanswered"]>;
  runHref: string | null;
}

export function Unanswered({ chat, unanswered, runHref }: UnansweredProps) {
  const retry = useMutation(useTRPC().chat.retry.mutationOptions());
  return (
    <Alert
      tone={unanswered.stopped ? "neutral" : "danger"}
      title={chat.room ? "Nobody replied" : `${chat.persona.name} did not reply`}
      action={
        <div className="flex gap-2">
          {runHref && <InspectLink href={runHref} />}
          <Button size="sm" loading={retry.isPending} onClick={() => retry.mutate({ id: chat.id })}>
            <RotateCw />
            Retry
          </Button>
        </div>
      }
    >
      {retry.error?.message ?? unanswered.reason}
    </Alert>
  );
}
