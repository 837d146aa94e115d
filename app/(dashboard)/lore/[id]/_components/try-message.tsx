"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Advanced } from "@/app/_components/advanced.tsx";
import { useDebounced } from "@/app/_components/editor/use-debounced.ts";
import { Field } from "@/app/_components/field.tsx";
import { LoreVerdicts, tally } from "@/app/_components/prompt/lore-verdicts.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { ScrollRegion } from "@/app/_components/ui/scroll-region.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import type { Book } from "./book.ts";
import type { Draft } from "./use-draft.ts";
import { useTargets } from "./use-targets.ts";

const USUAL = "usual";

interface TryMessageProps {
  book: Book;
  edits: Draft["edits"];
  onSelect: (entryId: string) => void;
  settingsHref: string;
}

export function TryMessage({ book, edits, onSelect, settingsHref }: TryMessageProps) {
  const [message, setMessage] = useState("");
  const [personaId, setPersonaId] = useState<string>();
  const [channelId, setChannelId] = useState<string>();
  const { personas, places } = useTargets(book.spaceId);
  const typed = message.trim() !== "";
  const input = useDebounced(
    edits && typed ? { id: book.id, message, personaId, channelId, ...edits } : undefined,
  );
  const trial = useQuery(
    useTRPC().lorebooks.try.queryOptions(input ?? skipToken, {
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );

  return (
    <Card role="region" aria-label="Try a message" className="self-stretch">
      <CardHeader title="Try a message" className="pb-3" />
      <CardContent className="space-y-3">
        <Field
          label="Message"
          hideLabel
          help={!typed && "See which entries of this book fire and why, unsaved changes included."}
        >
          <Textarea
            rows={1}
            maxLength={32_000}
            placeholder="Write what someone might say…"
            value={message}
            onChange={(event) => setMessage(event.target.value)}
          />
        </Field>
        {typed && !edits && <Alert tone="warning">This is paused until the marked fields are fixed.</Alert>}
        {typed && edits && (
          <QueryView query={trial} loading={<Skeleton className="h-5" />}>
            {(verdicts) => (
              <>
                <p role="status" className="font-medium">
                  {verdicts.length > 0
                    ? tally(verdicts)
                    : "No entry fires, because the message holds none of their keys."}
                </p>
                <ScrollRegion className="max-h-56 overflow-y-auto empty:hidden">
                  {verdicts.length > 0 && (
                    <LoreVerdicts
                      verdicts={verdicts}
                      heading={({ entryId, title }) => (
                        <button type="button" className="link text-left" onClick={() => onSelect(entryId)}>
                          {title}
                        </button>
                      )}
                    />
                  )}
                </ScrollRegion>
              </>
            )}
          </QueryView>
        )}
        <Advanced label="Who and where">
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label="Persona">
              <Select
                value={personaId ?? USUAL}
                options={[{ value: USUAL, label: "The main persona" }, ...personas]}
                onValueChange={(id) => setPersonaId(id === USUAL ? undefined : id)}
              />
            </Field>
            <Field label="Place">
              <Select
                value={channelId ?? USUAL}
                options={[{ value: USUAL, label: "A chat in the browser" }, ...places]}
                onValueChange={(id) => setChannelId(id === USUAL ? undefined : id)}
              />
            </Field>
          </div>
          <p className="text-[0.8125rem] text-muted-foreground">
            The message is tried as the first of a conversation, with the{" "}
            <Link href={settingsHref} className="link">
              lore settings
            </Link>{" "}
            of that place.
          </p>
        </Advanced>
      </CardContent>
    </Card>
  );
}
