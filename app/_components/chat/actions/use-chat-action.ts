import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPCClient } from "@/app/_api/trpc.tsx";

type ChatClient = ReturnType<typeof useTRPCClient>["chat"];

export type ChatAction = ReturnType<typeof useChatAction>;

/** Any change to a chat whose refusal is told in a toast. It is pending until the page shows the outcome. */
export function useChatAction() {
  const { chat } = useTRPCClient();
  const { mutate, isPending } = useMutation({
    mutationFn: (act: (chat: ChatClient) => Promise<unknown>) => act(chat),
    onError: ({ message }) => void toast.error(message),
  });
  return { run: mutate, isPending };
}

/** For when the control that has the focus is about to go. The arrow keys then act on the last message. */
export const focusTranscript = () =>
  document
    .querySelector<HTMLElement>('[data-chat] section[aria-label="Conversation"]')
    ?.focus({ preventScroll: true });
