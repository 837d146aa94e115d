"use client";

import { useQuery } from "@tanstack/react-query";
import { BookOpen, X } from "lucide-react";
import Link from "next/link";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { inSpace, useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Field } from "../field.tsx";
import { QueryView } from "../query-view.tsx";
import { Button } from "../ui/button.tsx";
import { Card, CardContent, CardHeader } from "../ui/card.tsx";
import { Select } from "../ui/select.tsx";
import { Skeleton } from "../ui/skeleton.tsx";
import { entryCount } from "./entry-count.ts";
import { useAttaching } from "./use-attaching.ts";

/** The lorebooks of one server that only this persona scans. */
export function PersonaBooks({ personaId, spaceId }: { personaId: string; spaceId: string }) {
  const books = useQuery(useTRPC().lorebooks.list.queryOptions({ spaceId }));
  const space = useCurrentSpace().spaces?.find(({ id }) => id === spaceId);
  const { attach, detach } = useAttaching();
  const own = books.data?.filter((book) => book.attachments.some((to) => to.personaId === personaId)) ?? [];
  const others = books.data?.filter((book) => !own.includes(book)) ?? [];

  return (
    <Card role="region" aria-label="Lorebooks">
      <CardHeader
        title="Lorebooks"
        description="Only this persona uses these, besides the books of the server and the channel. A change here is saved at once."
      />
      <CardContent className="space-y-3">
        <QueryView query={books} loading={<Skeleton className="h-9" />}>
          {(all) => (
            <>
              {own.length > 0 && (
                <ul className="divide-y rounded-lg border">
                  {own.map(({ id, name, entries }) => (
                    <li key={id} className="flex items-center gap-2 py-1.5 pr-1.5 pl-3">
                      <BookOpen className="size-4 shrink-0 text-muted-foreground" />
                      <Link href={inSpace(`/lore/${id}`, space)} className="link min-w-0 truncate">
                        {name}
                      </Link>
                      <span className="flex-1 whitespace-nowrap text-muted-foreground text-xs">
                        {entryCount(entries)}
                      </span>
                      <Button
                        variant="ghost"
                        size="icon-sm"
                        aria-label={`Detach ${name}`}
                        onClick={() => detach({ id, personaId }, `${name} was detached.`)}
                      >
                        <X />
                      </Button>
                    </li>
                  ))}
                </ul>
              )}
              {others.length > 0 && (
                <Field label="Attach a lorebook" hideLabel>
                  <Select
                    value={null}
                    placeholder="Attach a lorebook…"
                    options={others.map(({ id, name, entries }) => ({
                      value: id,
                      label: name,
                      description: entryCount(entries),
                    }))}
                    onValueChange={(id) => attach({ id, personaId })}
                  />
                </Field>
              )}
              {all.length === 0 && (
                <p className="text-muted-foreground">
                  This server has no lorebooks yet.{" "}
                  <Link href={inSpace("/lore", space)} className="link">
                    Write or import one
                  </Link>
                  .
                </p>
              )}
            </>
          )}
        </QueryView>
      </CardContent>
    </Card>
  );
}
