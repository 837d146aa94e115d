"use client";

import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { ConfirmDialog } from "../confirm-dialog.tsx";
import { Button } from "../ui/button.tsx";

export function DeleteMessage({
  chatId,
  messageId,
  label,
}: {
  chatId: string;
  messageId: string;
  label: string;
}) {
  const [asking, setAsking] = useState(false);
  const remove = useMutation(
    useTRPC().chat.deleteMessage.mutationOptions({ onSuccess: () => setAsking(false) }),
  );
  return (
    <>
      <Button variant="ghost" size="icon-sm" aria-label={label} title={label} onClick={() => setAsking(true)}>
        <Trash2 />
      </Button>
      {asking && (
        <ConfirmDialog
          title={`${label}?`}
          label="Delete for good"
          progress={remove}
          onConfirm={() => remove.mutate({ id: chatId, messageId })}
          onClose={() => setAsking(false)}
        >
          Whatever was remembered from it goes too. This cannot be undone.
        </ConfirmDialog>
      )}
    </>
  );
}
