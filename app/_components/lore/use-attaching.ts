import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { type RouterInputs, useTRPC } from "@/app/_api/trpc.tsx";

type Attachment = RouterInputs["lorebooks"]["attach"];

const onError = (error: { message: string }) => toast.error(error.message);

/** Attaching and detaching take effect at once, apart from any form around them. */
export function useAttaching() {
  const { lorebooks } = useTRPC();
  const attaching = useMutation(lorebooks.attach.mutationOptions({ onError }));
  const detaching = useMutation(lorebooks.detach.mutationOptions({ onError }));
  const attach = (attachment: Attachment) => attaching.mutate(attachment);
  const detach = (attachment: Attachment, done: string) =>
    detaching.mutate(attachment, {
      onSuccess: () => toast(done, { action: { label: "Undo", onClick: () => attach(attachment) } }),
    });
  return { attach, detach };
}
