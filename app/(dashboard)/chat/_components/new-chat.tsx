"use client";

import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { ArrowRight, Drama, LoaderCircle } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { ChatListSheet } from "./chat-list-sheet.tsx";

export function NewChat() {
  const trpc = useTRPC();
  const router = useRouter();
  const { space, href } = useCurrentSpace();
  const query = useQuery(trpc.personas.list.queryOptions(space ? { spaceId: space.id } : skipToken));
  const create = useMutation(
    trpc.chat.create.mutationOptions({
      onSuccess: ({ id }) => router.push(href(`/chat/${id}`)),
      onError: (error) => toast.error(error.message),
    }),
  );
  const starting = create.isPending || create.isSuccess ? create.variables?.personaId : undefined;

  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <div className="flex h-14 shrink-0 items-center justify-end px-4">
        <ChatListSheet />
      </div>
      <div className="m-auto w-full max-w-2xl px-4 pb-20 sm:px-8">
        <h1 className="text-center font-semibold text-2xl tracking-tight">Who would you like to talk to?</h1>
        <p className="mt-1.5 mb-8 text-balance text-center text-muted-foreground">
          A chat is between you and the persona. Nothing from it is posted on Discord.
        </p>
        <QueryView query={query}>
          {(personas) =>
            personas.length === 0 ? (
              <EmptyState
                icon={Drama}
                title="There are no personas here yet"
                description="A persona is a character with a name, a face and a way of talking."
                action={
                  space?.canAdminister && (
                    <Button asChild variant="primary">
                      <Link href={href("/personas/new")}>Create a persona</Link>
                    </Button>
                  )
                }
              />
            ) : (
              <ul aria-label="Personas" className="flex flex-wrap justify-center gap-3">
                {personas
                  .toSorted((a, b) => Number(b.isDefault) - Number(a.isDefault))
                  .map((persona) => (
                    <li key={persona.id} className="w-full sm:w-[calc(50%-0.375rem)] sm:only:w-96">
                      <PersonaChoice
                        persona={persona}
                        starting={starting === persona.id}
                        onChoose={() =>
                          starting || create.mutate({ spaceId: space?.id, personaId: persona.id })
                        }
                      />
                    </li>
                  ))}
              </ul>
            )
          }
        </QueryView>
      </div>
    </div>
  );
}

interface PersonaChoiceProps {
  persona: RouterOutputs["personas"]["list"][number];
  starting: boolean;
  onChoose: () => void;
}

function PersonaChoice({ persona, starting, onChoose }: PersonaChoiceProps) {
  return (
    <button
      type="button"
      onClick={onChoose}
      aria-busy={starting}
      className="group flex size-full items-center gap-3 rounded-xl border bg-card p-4 text-left shadow-xs transition-colors hover:border-primary/50"
    >
      <Avatar name={persona.name} src={persona.avatarUrl} size="lg" />
      <span className="min-w-0 flex-1 space-y-0.5">
        <span className="flex items-center gap-2">
          <span className="truncate font-semibold">{persona.name}</span>
          {persona.isDefault && <Badge>Default</Badge>}
        </span>
        <span className="wrap-anywhere line-clamp-2 text-muted-foreground text-xs">{persona.summary}</span>
      </span>
      {starting ? (
        <LoaderCircle className="size-4 shrink-0 animate-spin" />
      ) : (
        <ArrowRight className="size-4 shrink-0 text-control group-hover:text-primary" />
      )}
    </button>
  );
}
