"use client";

import { ScanSearch } from "lucide-react";
import Link from "next/link";
import { memo, type ReactNode } from "react";
import { Avatar } from "../avatar.tsx";
import { CopyButton } from "../copy-button.tsx";
import { Markdown } from "../markdown.tsx";
import { RelativeTime } from "../relative-time.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import type { Chat, ChatMessage } from "./chat.ts";

type Persona = Chat["persona"];

interface StoredMessageProps {
  message: ChatMessage;
  persona: Persona;
  /** The page of the run that wrote it. */
  runHref: string | null;
}

export const StoredMessage = memo(function StoredMessage({ message, persona, runHref }: StoredMessageProps) {
  const time = <RelativeTime date={message.created} className="text-muted-foreground text-xs" />;
  if (message.role === "user") {
    return (
      <OwnMessage text={message.content}>
        <div className="flex items-center gap-1 opacity-0 pointer-coarse:opacity-100 transition-opacity group-focus-within:opacity-100 group-hover:opacity-100">
          {time}
          <CopyButton text={message.content} label="Copy message" />
        </div>
      </OwnMessage>
    );
  }
  return (
    <PersonaMessage persona={{ ...persona, name: message.authorName }} aside={time}>
      <Markdown>{message.content}</Markdown>
      <div className="mt-1 -ml-1.5 flex items-center gap-0.5">
        <CopyButton text={message.content} label="Copy reply" />
        {runHref && <InspectLink href={runHref} />}
        {message.partial && <Badge className="ml-1">Stopped early</Badge>}
      </div>
    </PersonaMessage>
  );
});

export function InspectLink({ href }: { href: string }) {
  return (
    <Button asChild variant="ghost" size="sm" className="px-1.5 font-normal">
      <Link href={href} prefetch={false}>
        <ScanSearch />
        Inspect
      </Link>
    </Button>
  );
}

/** What a person typed is shown as typed, and never as Markdown. */
export function OwnMessage({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <article aria-label="You" className="group flex flex-col items-end">
      <p className="wrap-anywhere max-w-[85%] whitespace-pre-wrap rounded-2xl rounded-br-md bg-muted px-3.5 py-2 leading-relaxed">
        {text}
      </p>
      <div className="flex min-h-7 max-w-full items-center">{children}</div>
    </article>
  );
}

/** Silent for screen readers, which hear the reply once, when the stored one takes its place. */
export function LiveMessage({ persona, text }: { persona: Persona; text: string }) {
  return (
    <div aria-live="off" aria-busy>
      <PersonaMessage persona={persona}>
        {text && <Markdown>{text}</Markdown>}
        <div aria-hidden className="mt-1 flex h-7 items-center gap-1">
          {[0, 200, 400].map((delay) => (
            <span
              key={delay}
              style={{ animationDelay: `${delay}ms` }}
              className="size-1.5 animate-pulse rounded-full bg-primary"
            />
          ))}
        </div>
      </PersonaMessage>
    </div>
  );
}

function PersonaMessage({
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
