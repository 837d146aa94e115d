"use client";

import { CircleAlert, X } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import {
  MAX_REFERENCES,
  parseReferences,
  type Reference,
  writeReference,
} from "@/server/tools/references/parse-references.ts";
import { cn } from "../../ui/cn.ts";
import { toneSurface } from "../../ui/tone.ts";
import type { ChatMessage } from "../chat.ts";
import { KIND_LOOKS } from "./kinds.ts";

export type Outcomes = ChatMessage["references"];

function Chip({
  reference,
  failed,
  children,
}: {
  reference: Reference;
  failed?: boolean;
  children?: ReactNode;
}) {
  const { icon: Icon, label } = KIND_LOOKS[reference.kind];
  return (
    <span
      title={writeReference(reference)}
      className={cn(
        "inline-flex min-h-6 max-w-full items-center gap-1 whitespace-nowrap rounded-md border px-1.5 align-middle font-medium text-xs",
        toneSurface[failed ? "danger" : "primary"],
      )}
    >
      <Icon className="size-3 shrink-0" />
      <span className={reference.value ? "sr-only" : undefined}>{label} </span>
      {reference.value && <span className="min-w-0 truncate">{reference.value}</span>}
      {children}
    </span>
  );
}

/** A message with each reference as a chip. */
export function WithChips({ text, outcomes = [] }: { text: string; outcomes?: Outcomes }) {
  const references = parseReferences(text);
  const failed = (one: Reference) =>
    Boolean(outcomes.findLast(({ name }) => name === writeReference(one))?.problem);
  return (
    <>
      {references.map((reference, index) => (
        <Fragment key={reference.start}>
          {text.slice(references[index - 1]?.end, reference.start)}
          <Chip reference={reference} failed={failed(reference)} />
        </Fragment>
      ))}
      {text.slice(references.at(-1)?.end)}
    </>
  );
}

/** Under a message: which of its references the latest reply did not get, or got only in part. */
export function ReferenceNotes({ outcomes = [] }: { outcomes?: Outcomes }) {
  const latest = [...new Map(outcomes.map((outcome) => [outcome.name, outcome])).values()];
  const notable = latest.filter(({ problem, cut }) => problem || cut);
  if (notable.length === 0) return null;
  return (
    <ul className="mt-1.5 max-w-[85%] space-y-1 text-muted-foreground text-xs">
      {notable.map(({ name, problem }) => (
        <li key={name} className="wrap-anywhere flex gap-1.5">
          <CircleAlert className={cn("mt-0.5 size-3 shrink-0", problem && "text-danger")} />
          <span>
            <span className="font-medium text-foreground">{name}</span>{" "}
            {problem ? `was not read. ${problem}` : "is long, so only its beginning was read."}
          </span>
        </li>
      ))}
    </ul>
  );
}

/** The references in a draft, each with a button that takes it out. */
export function DraftChips({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  const references = parseReferences(text).slice(0, MAX_REFERENCES + 1);
  if (references.length === 0) return null;
  const remove = ({ start, end }: Reference) =>
    onChange(text.slice(0, start) + text.slice(end).replace(/^ /, ""));
  return (
    <div className="mb-1.5 px-1">
      <ul aria-label="References in this message" className="flex flex-wrap gap-1">
        {references.slice(0, MAX_REFERENCES).map((reference) => (
          <li key={reference.start} className="flex max-w-[min(100%,18rem)]">
            <Chip reference={reference}>
              <button
                type="button"
                aria-label={`Remove ${writeReference(reference)}`}
                className="-mr-1.5 grid size-6 shrink-0 place-items-center rounded-md hover:bg-primary/10"
                onClick={() => remove(reference)}
              >
                <X className="size-3" />
              </button>
            </Chip>
          </li>
        ))}
      </ul>
      {references.length > MAX_REFERENCES && (
        <p role="status" className="mt-1 text-warning text-xs">
          Only the first {MAX_REFERENCES} references of a message are read.
        </p>
      )}
    </div>
  );
}
