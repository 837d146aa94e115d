import { useMutation } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { ConfirmDialog } from "../../confirm-dialog.tsx";
import type { ChatMessage } from "../chat.ts";
import { focusTranscript } from "./use-chat-action.ts";

interface DeleteMessageProps {
  chatId: string;
  message: ChatMessage;
  onClose: () => void;
}

export function DeleteMessage({ chatId, message, onClose }: DeleteMessageProps) {
  const remove = useMutation(
    useTRPC().chat.deleteMessage.mutationOptions({
      onSuccess() {
        onClose();
        // The dialog holds the focus until it has gone.
        setTimeout(focusTranscript);
      },
    }),
  );
  return (
    <ConfirmDialog
      title={message.role === "assistant" ? "Delete reply?" : "Delete message?"}
      label="Delete for good"
      progress={remove}
      onConfirm={() => remove.mutate({ id: chatId, messageId: message.id })}
      onClose={onClose}
    >
      Whatever was remembered from it goes too. This cannot be undone.
      {message.siblingIds.length > 1 && " Its other versions stay."}
    </ConfirmDialog>
  );
}
