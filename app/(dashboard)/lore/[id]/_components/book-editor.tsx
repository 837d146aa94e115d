"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { Plus, ScrollText } from "lucide-react";
import { useQueryState } from "nuqs";
import { useMemo, useState } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useDebounced } from "@/app/_components/editor/use-debounced.ts";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { UnsavedChangesBar } from "@/app/_components/unsaved-changes-bar.tsx";
import { entrySchema } from "@/server/lore/lorebook-schema.ts";
import { type Book, type Entry, titleOf } from "./book.ts";
import { BookDetails } from "./book-details.tsx";
import { EntryForm } from "./entry-form.tsx";
import { EntryList } from "./entry-list.tsx";
import { TryMessage } from "./try-message.tsx";
import { useDraft } from "./use-draft.ts";

export function BookEditor({ book, settingsHref }: { book: Book; settingsHref: string }) {
  const [selectedId, setSelectedId] = useQueryState("entry");
  /** Goes up whenever the reader asks for an entry, which then comes into view. */
  const [asked, setAsked] = useState(0);
  const select = (id: string) => {
    setSelectedId(id);
    setAsked(asked + 1);
  };
  const draft = useDraft(book, ({ id }) => select(id));
  const { entries } = draft.values;
  const selected = entries.find(({ id }) => id === selectedId) ?? entries[0];

  const unsaved = useDebounced(draft.edits?.unsaved);
  const { data: fresh } = useQuery(
    useTRPC().lorebooks.review.queryOptions(
      unsaved ? { spaceId: book.spaceId, entries: unsaved } : skipToken,
      {
        placeholderData: keepPreviousData,
        gcTime: 0,
      },
    ),
  );
  const reviews = useMemo(
    () => new Map([...book.reviews, ...(fresh ?? [])].map((review) => [review.id, review])),
    [book.reviews, fresh],
  );

  const edit = (change: (entries: Entry[]) => Entry[]) =>
    draft.setValues((values) => ({ ...values, entries: change(values.entries) }));
  const replace = (entry: Entry) => edit((all) => all.map((old) => (old.id === entry.id ? entry : old)));

  function insert(fields: Partial<Entry>, index: number) {
    const entry = entrySchema.parse({ ...fields, id: freeId([...book.entries, ...entries]) });
    edit((all) => all.toSpliced(index, 0, entry));
    select(entry.id);
  }

  function remove(entry: Entry) {
    const index = entries.indexOf(entry);
    edit((all) => all.filter(({ id }) => id !== entry.id));
    setSelectedId((entries[index + 1] ?? entries[index - 1])?.id ?? null);
    const undo = () => {
      edit((all) => {
        if (all.includes(entry)) return all;
        return all.toSpliced(
          index,
          0,
          all.some(({ id }) => id === entry.id) ? { ...entry, id: freeId(all) } : entry,
        );
      });
      setSelectedId(entry.id);
    };
    toast(`${titleOf(entry)} was removed.`, { action: { label: "Undo", onClick: undo } });
  }

  const add = (
    <Button variant="primary" size={selected ? "sm" : "md"} onClick={() => insert({}, entries.length)}>
      <Plus />
      Add entry
    </Button>
  );

  return (
    <div className="@container">
      <div className="grid @3xl:grid-cols-[21rem_minmax(0,1fr)] grid-cols-1 items-start gap-4">
        <BookDetails book={book} draft={draft} />
        <TryMessage book={book} edits={draft.edits} onSelect={select} settingsHref={settingsHref} />
        {selected ? (
          <>
            <EntryList
              {...{ entries, reviews, selected }}
              onSelect={select}
              onChange={replace}
              action={add}
            />
            <EntryForm
              key={selected.id}
              entry={selected}
              review={reviews.get(selected.id)}
              book={book}
              asked={asked}
              onChange={replace}
              onDuplicate={() =>
                insert({ ...selected, title: `${titleOf(selected)} (copy)` }, entries.indexOf(selected) + 1)
              }
              onRemove={() => remove(selected)}
            />
          </>
        ) : (
          <EmptyState
            className="col-span-full"
            icon={ScrollText}
            title="No entries yet"
            description="An entry is a fact, and the words that bring it to mind."
            action={add}
          />
        )}
      </div>
      <UnsavedChangesBar {...draft.bar} />
    </div>
  );
}

/** Ids are small numbers, which is what other programs expect in an exported book. */
function freeId(entries: Entry[]) {
  const numbers = entries.map(({ id }) => Number(id)).filter((id) => Number.isSafeInteger(id + 1));
  return String(numbers.reduce((highest, id) => Math.max(highest, id), -1) + 1);
}
