"use client";

import { useMutation } from "@tanstack/react-query";
import { Ellipsis, NotebookText, Pencil, Trash2 } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { ConversationMemory } from "@/app/_components/conversation-memory/conversation-memory.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Dialog, DialogContent } from "@/app/_components/ui/dialog.tsx";
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuTrigger,
} from "@/app/_components/ui/dropdown-menu.tsx";
import { RenameForm } from "./rename-form.tsx";

interface ChatMenuProps {
  id: string;
  title: string;
  onDeleted?: () => void;
  className?: string;
}

const onError = (error: { message: string }) => void toast.error(error.message);

export function ChatMenu({ id, title, onDeleted, className }: ChatMenuProps) {
  const trpc = useTRPC();
  const router = useRouter();
  const { href } = useCurrentSpace();
  const isOpen = useParams<{ id?: string }>().id === id;
  const trigger = useRef<HTMLButtonElement>(null);
  const [renaming, setRenaming] = useState(false);
  const [reading, setReading] = useState(false);

  const restore = useMutation(
    trpc.chat.restore.mutationOptions({
      onError,
      onSuccess() {
        if (isOpen) router.push(href(`/chat/${id}`));
      },
    }),
  );
  const remove = useMutation(
    trpc.chat.delete.mutationOptions({
      onError,
      onSuccess() {
        if (isOpen) router.replace(href("/chat"));
        onDeleted?.();
        toast(`Deleted “${title}”`, {
          duration: 10_000,
          action: { label: "Undo", onClick: () => restore.mutate({ id }) },
        });
      },
    }),
  );

  return (
    <>
      <DropdownMenu modal={false}>
        <DropdownMenuTrigger asChild>
          <Button
            ref={trigger}
            variant="ghost"
            size="icon-sm"
            aria-label={`Options for ${title}`}
            className={className}
          >
            <Ellipsis />
          </Button>
        </DropdownMenuTrigger>
        <DropdownMenuContent align="end">
          <DropdownMenuItem onSelect={() => setRenaming(true)}>
            <Pencil />
            Rename
          </DropdownMenuItem>
          <DropdownMenuItem onSelect={() => setReading(true)}>
            <NotebookText />
            Notes and summary
          </DropdownMenuItem>
          <DropdownMenuItem danger onSelect={() => remove.mutate({ id })}>
            <Trash2 />
            Delete
          </DropdownMenuItem>
        </DropdownMenuContent>
      </DropdownMenu>
      <Dialog open={renaming} onOpenChange={setRenaming}>
        <DialogContent title="Rename chat" onCloseAutoFocus={() => trigger.current?.focus()}>
          <RenameForm id={id} title={title} onDone={() => setRenaming(false)} />
        </DialogContent>
      </Dialog>
      <Dialog open={reading} onOpenChange={setReading}>
        <DialogContent
          title="Notes and summary"
          className="max-w-2xl"
          onCloseAutoFocus={() => trigger.current?.focus()}
        >
          <ConversationMemory id={id} />
        </DialogContent>
      </Dialog>
    </>
  );
}
