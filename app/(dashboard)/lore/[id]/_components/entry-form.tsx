"use client";

import { Copy, Trash2 } from "lucide-react";
import { useEffect, useRef } from "react";
import { Field } from "@/app/_components/field.tsx";
import { tokens } from "@/app/_components/prompt/quantities.ts";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import { type Book, type EntryProps, type Review, titleOf } from "./book.ts";
import { entryFields } from "./entry-fields.tsx";
import { Limits } from "./limits.tsx";
import { Lines } from "./lines.tsx";
import { Matching } from "./matching.tsx";
import { Placement } from "./placement.tsx";
import { Timing } from "./timing.tsx";

interface EntryFormProps extends EntryProps {
  review: Review | undefined;
  book: Book;
  /** Above 0, each change of it brings the form into view and gives it the focus. */
  asked: number;
  onDuplicate: () => void;
  onRemove: () => void;
}

export function EntryForm({ entry, onChange, review, book, asked, onDuplicate, onRemove }: EntryFormProps) {
  const fields = entryFields({ entry, onChange });
  const { text, toggle, errors, set } = fields;
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (asked === 0) return;
    // The keyboard would otherwise have to pass every later row of the list.
    card.current?.focus({ preventScroll: true });
    card.current?.querySelector("input")?.scrollIntoView({ block: "nearest" });
  }, [asked]);

  return (
    <Card
      ref={card}
      tabIndex={-1}
      role="region"
      aria-label="Entry"
      className="outline-none [&_input]:scroll-my-32"
    >
      <CardHeader
        title={<span className="line-clamp-2">{titleOf(entry)}</span>}
        description={
          <span className="text-xs">
            {review ? tokens(review.tokens) : "New"}
            {!entry.enabled && ", turned off"}
          </span>
        }
        action={
          <>
            <Button
              variant="ghost"
              size="icon"
              aria-label="Duplicate entry"
              title="Duplicate"
              disabled={Object.keys(errors).length > 0}
              onClick={onDuplicate}
            >
              <Copy />
            </Button>
            <Button variant="ghost" size="icon" aria-label="Remove entry" title="Remove" onClick={onRemove}>
              <Trash2 />
            </Button>
          </>
        }
      />
      <CardContent className="space-y-5">
        {text("title", "Title", "For you. No model sees it.")}
        <Field
          label="Keys"
          error={errors.keys}
          help="One on each line. Any of them in a recent message sets the entry off. Write /pattern/i for a regular expression."
        >
          <Lines value={entry.keys} onChange={(keys) => set("keys", keys)} />
        </Field>
        <Field
          label="Text"
          error={errors.content}
          help="What the persona is told. {{char}} and {{user}} become names."
        >
          <Textarea
            mono
            rows={6}
            value={entry.content}
            onChange={(event) => set("content", event.target.value)}
          />
        </Field>
        {review?.warnings.map((warning) => (
          <Alert key={warning} tone="warning">
            {warning}
          </Alert>
        ))}
        {toggle("alwaysOn", "Always on", "It goes into every prompt, whatever is said.")}
        <section className="space-y-2 border-t pt-4 [&>details[open]]:pb-4">
          <h3 className="font-medium">Advanced</h3>
          <Matching {...fields} />
          <Placement {...fields} />
          <Timing {...fields} />
          <Limits {...fields} book={book} />
        </section>
      </CardContent>
    </Card>
  );
}
