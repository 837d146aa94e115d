import { useMutation, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";

export const isTypedStop = (text: string) => /^\s*stop[\s.!]*$/i.test(text);

/** Says "stop" while a reply is being followed. Its own answer is not read, since the stored chat tells what came of it. */
export function useTypedStop(chatId: string) {
  const trpc = useTRPC();
  const queryClient = useQueryClient();
  return useMutation({
    async mutationFn(text: string) {
      const response = await fetch("/api/chat", {
        method: "POST",
        body: JSON.stringify({ conversationId: chatId, text }),
      });
      await response.body?.cancel();
      if (!response.ok) throw new Error("That did not go through. Use the Stop button.");
    },
    onError: (error) => toast.error(error.message),
    onSettled: () => queryClient.invalidateQueries(trpc.chat.pathFilter()),
  });
}
