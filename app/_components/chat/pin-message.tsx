"use client";

import { useMutation } from "@tanstack/react-query";
import { Pin, PinOff } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import type { ChatMessage } from "./chat.ts";

export function PinMessage({ chatId, message: { id, pinned } }: { chatId: string; message: ChatMessage }) {
  const pin = useMutation(
    useTRPC().chat.pin.mutationOptions({ onError: ({ message }) => toast.error(message) }),
  );
  return (
    <Button
      variant="ghost"
      size="icon-sm"
      aria-label={pinned ? "Unpin" : "Pin"}
      title={pinned ? "Unpin" : "Pin, so that the persona keeps it word for word"}
      onClick={() => pin.mutate({ id: chatId, messageId: id, pinned: !pinned })}
    >
      {pinned ? <PinOff /> : <Pin />}
    </Button>
  );
}

export const PinnedMark = () => (
  <Badge className="mx-1">
    <Pin />
    Pinned
  </Badge>
);
