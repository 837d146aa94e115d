"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { toast } from "sonner";
import { useTRPC, useTRPCClient } from "@/app/_api/trpc.tsx";
import { Button } from "@/app/_components/ui/button.tsx";

interface DeleteButtonProps {
  persona: { id: string; name: string };
  /** Where to go once it is gone. */
  leaveTo: string;
}

export function DeleteButton({ persona: { id, name }, leaveTo }: DeleteButtonProps) {
  const trpc = useTRPC();
  const client = useTRPCClient();
  const queryClient = useQueryClient();
  const router = useRouter();
  const [deleting, startDeleting] = useTransition();
  const restore = useMutation(
    trpc.personas.restore.mutationOptions({ onError: (error) => toast.error(error.message) }),
  );

  // Not a mutation, because that would read the open page's persona again after it has gone.
  async function remove() {
    await client.personas.delete.mutate({ id });
    await queryClient.refetchQueries(trpc.personas.list.pathFilter());
    router.replace(leaveTo);
    toast(`${name} was deleted.`, {
      duration: 15_000,
      action: { label: "Undo", onClick: () => restore.mutate({ id }) },
    });
  }

  return (
    <Button
      variant="ghost"
      loading={deleting}
      onClick={() => startDeleting(() => remove().catch((error: Error) => void toast.error(error.message)))}
    >
      <Trash2 />
      Delete
    </Button>
  );
}
