"use client";

import { ScanSearch } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Uploaded } from "@/server/memory/attachments/attachment-schema.ts";
import { Avatar } from "../avatar.tsx";
import { Markdown } from "../markdown.tsx";
import { Button } from "../ui/button.tsx";
import { cn } from "../ui/cn.ts";
import type { Chat } from "./chat.ts";
import { SentFiles } from "./files/sent-files.tsx";
import { type Outcomes, ReferenceNotes, WithChips } from "./references/chips.tsx";

type Persona = Chat["persona"];

export function InspectLink({ href, className }: { href: string; className?: string }) {
  return (
    <Button asChild variant="ghost" size="sm" className={cn("px-1.5 font-normal", className)}>
      <Link href={href} prefetch={false}>
        <ScanSearch />
        Inspect
      </Link>
    </Button>
  );
}

interface OwnMessageProps {
  text: string;
  /** Set where it was said under another name, as in an imported chat. */
  name?: string;
  /** A display script has put formatting into it. */
  formatted?: boolean;
  files?: readonly Uploaded[];
  references?: Outcomes;
  children?: ReactNode;
}

/** What a person typed is shown as typed, unless a script formats it. */
export function OwnMessage({ text, name, formatted, files = [], references, children }: OwnMessageProps) {
  const bubble = "wrap-anywhere max-w-[85%] rounded-2xl rounded-br-md bg-muted px-3.5 py-2 leading-relaxed";
  return (
    <article aria-label={name ?? "You"} className="group flex flex-col items-end">
      {name && <span className="mb-1 max-w-[85%] truncate font-semibold">{name}</span>}
      <SentFiles files={files} />
      {files.length > 0 && text.trim() === "" ? null : formatted ? (
        <Markdown scripted className={bubble}>
          {text}
        </Markdown>
      ) : (
        <p dir="auto" className={cn(bubble, "whitespace-pre-wrap")}>
          <WithChips text={text} outcomes={references} />
        </p>
      )}
      <ReferenceNotes outcomes={references} />
      <div className="flex min-h-7 max-w-full items-center">{children}</div>
    </article>
  );
}

export function PersonaMessage({
  persona,
  aside,
  children,
}: {
  persona: Persona;
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <article aria-label={persona.name} className="flex gap-3">
      <Avatar name={persona.name} src={persona.avatarUrl} />
      <div className="min-w-0 flex-1">
        <div className="mb-1 flex items-baseline gap-2">
          <span className="truncate font-semibold">{persona.name}</span>
          {aside}
        </div>
        {children}
      </div>
    </article>
  );
}
