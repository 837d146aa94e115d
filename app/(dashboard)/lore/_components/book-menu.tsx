"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Copy, Download, Ellipsis, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { useTRPC, useTRPCClient } from "@/app/_api/trpc.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuTrigger,
} from "@/app/_components/ui/dropdown-menu.tsx";
import { mayLeave } from "@/app/_components/use-leave-warning.ts";

interface BookMenuProps {
  book: { id: string; name: string };
  /** Makes a link stay in the book's server. */
  href: (path: string) => string;
}

const onError = (error: { message: string }) => void toast.error(error.message);

export function BookMenu({ book: { id, name }, href }: BookMenuProps) {
  const { lorebooks } = useTRPC();
  const client = useTRPCClient();
  const queryClient = useQueryClient();
  const router = useRouter();
  const restore = useMutation(lorebooks.restore.mutationOptions({ onError }));
  const duplicate = useMutation(
    lorebooks.duplicate.mutationOptions({
      onError,
      onSuccess: (copy) => router.push(href(`/lore/${copy.id}`)),
    }),
  );

  // Not a mutation, because that would read an open book again after it has gone.
  async function remove() {
    await client.lorebooks.delete.mutate({ id });
    await queryClient.refetchQueries(lorebooks.list.pathFilter());
    router.replace(href("/lore"));
    toast(`${name} was deleted.`, {
      duration: 15_000,
      action: { label: "Undo", onClick: () => restore.mutate({ id }) },
    });
  }

  return (
    <DropdownMenu modal={false}>
      <DropdownMenuTrigger asChild>
        <Button variant="ghost" size="icon" aria-label={`More for ${name}`} className="relative">
          <Ellipsis />
        </Button>
      </DropdownMenuTrigger>
      <DropdownMenuContent>
        <DropdownMenuItem asChild>
          <a href={`/api/lorebooks/${id}/export`} download>
            <Download />
            Export
          </a>
        </DropdownMenuItem>
        <DropdownMenuItem onSelect={() => mayLeave() && duplicate.mutate({ id })}>
          <Copy />
          Duplicate
        </DropdownMenuItem>
        <DropdownMenuItem danger onSelect={() => mayLeave() && remove().catch(onError)}>
          <Trash2 />
          Delete
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenu>
  );
}
