"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { toast } from "sonner";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";
import { Avatar } from "@/app/_components/avatar.tsx";
import { ErrorState } from "@/app/_components/error-state.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardHeader } from "@/app/_components/ui/card.tsx";
import { cn } from "@/app/_components/ui/cn.ts";

type Person = RouterOutputs["staff"]["waiting"]["pending"]["people"][number];

const GROUPS = [
  {
    status: "pending",
    title: "People waiting for you",
    description:
      "They wrote to the bot in private, and are in none of your servers. If you accept, Home’s personas answer them there, with Home’s documents and on your model.",
  },
  {
    status: "accepted",
    title: "People you let in",
    description: "Their direct messages are answered in Home.",
  },
  {
    status: "declined",
    title: "People you declined",
    description: "They get no answer, unless they join one of your servers.",
  },
] as const;

interface WaitingPeopleProps {
  platform?: string;
  onlyPending?: boolean;
  className?: string;
}

/** For the owner: who has written to a bot without sharing a server with it. Empty until somebody has. */
export function WaitingPeople({ platform, onlyPending, className }: WaitingPeopleProps) {
  const query = useQuery(useTRPC().staff.waiting.queryOptions({ platform }, { refetchInterval: 5000 }));
  const { data, error } = query;
  if (!data)
    return (
      !onlyPending && error && <ErrorState error={error} onRetry={query.refetch} className={className} />
    );
  const groups = GROUPS.filter(
    ({ status }) => data[status].total > 0 && (!onlyPending || status === "pending"),
  );
  if (groups.length === 0) return null;

  return (
    <div className={cn("space-y-4", className)}>
      {groups.map(({ status, title, description }) => {
        const { people, total } = data[status];
        return (
          <Card key={status} className={status === "pending" ? "border-warning/50" : undefined}>
            <CardHeader title={title} description={description} />
            <ul aria-label={title} className="divide-y border-t">
              {people.map((person) => (
                <WaitingRow key={`${person.platform} ${person.userId}`} person={person} />
              ))}
            </ul>
            {total > people.length && (
              <p className="border-t px-4 py-3 text-muted-foreground sm:px-5">
                These are the {people.length} who wrote last, of {total.toLocaleString("en")}.
              </p>
            )}
          </Card>
        );
      })}
    </div>
  );
}

function WaitingRow({ person }: { person: Person }) {
  const { platform, platformLabel, userId, name, wroteAt, status: before } = person;
  const options = useTRPC().staff.decideWaiting.mutationOptions({
    onError: ({ message }) => toast.error(message),
  });
  const undo = useMutation(options);
  const decide = useMutation({
    ...options,
    onSuccess: (_, { status }) =>
      toast(`${name} was ${status}.`, {
        duration: 15_000,
        action: { label: "Undo", onClick: () => undo.mutate({ platform, userId, status: before }) },
      }),
  });
  const button = (status: Person["status"], label: string, variant: "ghost" | "primary" | "secondary") =>
    status !== before && (
      <Button
        size="sm"
        variant={variant}
        aria-label={`${label} ${name}`}
        disabled={decide.isPending}
        onClick={() => decide.mutate({ platform, userId, status })}
      >
        {label}
      </Button>
    );

  return (
    <li className="flex flex-wrap items-center gap-3 px-4 py-3 sm:px-5">
      <Avatar name={name} />
      <div className="wrap-anywhere min-w-0 grow basis-40">
        <p className="font-medium">{name}</p>
        <p className="text-muted-foreground text-xs">
          {platformLabel} account {userId}
          {wroteAt && (
            <>
              , asked <RelativeTime date={wroteAt} />
            </>
          )}
        </p>
      </div>
      <div className="ml-auto flex gap-1.5">
        {button("declined", "Decline", "ghost")}
        {button("accepted", "Accept", before === "pending" ? "primary" : "secondary")}
      </div>
    </li>
  );
}
