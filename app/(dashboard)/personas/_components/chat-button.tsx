"use client";

import { useMutation } from "@tanstack/react-query";
import { MessageCircle } from "lucide-react";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { inSpace } from "@/app/_api/use-current-space.ts";
import { Button, type ButtonProps } from "@/app/_components/ui/button.tsx";
import { mayLeave } from "@/app/_components/use-leave-warning.ts";

interface ChatButtonProps extends ButtonProps {
  persona: { id: string; name: string };
  space: { id: string; isHome: boolean };
}

export function ChatButton({ persona, space, ...button }: ChatButtonProps) {
  const router = useRouter();
  const start = useMutation(
    useTRPC().chat.create.mutationOptions({
      onSuccess: ({ id }) => router.push(inSpace(`/chat/${id}`, space)),
      onError: (error) => toast.error(error.message),
    }),
  );
  return (
    <Button
      {...button}
      aria-label={`Chat with ${persona.name}`}
      loading={start.isPending || start.isSuccess}
      onClick={() => mayLeave() && start.mutate({ spaceId: space.id, personaId: persona.id })}
    >
      <MessageCircle />
      Chat
    </Button>
  );
}
