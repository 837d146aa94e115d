"use client";

import { useMutation } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Button } from "../ui/button.tsx";
import type { ChatMessage } from "./chat.ts";

interface SiblingPickerProps {
  chatId: string;
  message: ChatMessage;
  busy: boolean;
}

/** Steps through the messages that can stand in one place: greetings, or a reply's swipes. */
export function SiblingPicker({ chatId, message: { id, siblingIds }, busy }: SiblingPickerProps) {
  const pick = useMutation(
    useTRPC().chat.pickBranch.mutationOptions({ onError: (error) => toast.error(error.message) }),
  );
  const index = siblingIds.indexOf(id);

  function arrow(step: number, label: string, Icon: typeof ChevronLeft) {
    const messageId = siblingIds.at((index + step) % siblingIds.length);
    const waiting = busy || pick.isPending;
    return (
      <Button
        variant="ghost"
        size="icon-sm"
        aria-label={label}
        // A disabled button would drop the focus.
        aria-disabled={waiting}
        className="aria-disabled:opacity-40"
        onClick={() => messageId && !waiting && pick.mutate({ id: chatId, messageId })}
      >
        <Icon />
      </Button>
    );
  }

  return (
    <div className="flex items-center">
      {arrow(-1, "Previous version", ChevronLeft)}
      <span className="whitespace-nowrap text-muted-foreground text-xs tabular-nums">
        {index + 1} of {siblingIds.length}
      </span>
      {arrow(1, "Next version", ChevronRight)}
    </div>
  );
}
