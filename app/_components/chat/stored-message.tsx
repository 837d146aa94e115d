"use client";

import { EyeOff } from "lucide-react";
import Image from "next/image";
import { memo, type ReactNode } from "react";
import { SCRIPT_TAG } from "@/server/conversations/script-markup.ts";
import { describeThoughts } from "@/server/structure/describe-thoughts.ts";
import { CopyButton } from "../copy-button.tsx";
import { ExpressionView } from "../expressions/expression-view.tsx";
import { Markdown } from "../markdown.tsx";
import { RelativeTime } from "../relative-time.tsx";
import { Badge } from "../ui/badge.tsx";
import type { Chat, ChatMessage } from "./chat.ts";
import { DeleteMessage } from "./delete-message.tsx";
import { Citations } from "./files/citations.tsx";
import { InspectLink, OwnMessage, PersonaMessage } from "./messages.tsx";
import { PacedParts } from "./paced-parts.tsx";
import { PinMessage, PinnedMark } from "./pin-message.tsx";
import { SiblingPicker } from "./sibling-picker.tsx";
import { Mood, Thoughts } from "./thoughts.tsx";
import { ToolSteps } from "./tool-steps.tsx";

interface StoredMessageProps {
  chatId: string;
  message: ChatMessage;
  persona: Chat["persona"];
  ownName: string;
  /** A reply is on its way. */
  busy: boolean;
  /** The page of the run that wrote it. */
  runHref: string | null;
  actions?: ReactNode;
}

export const StoredMessage = memo(function StoredMessage(props: StoredMessageProps) {
  const { chatId, message, persona, ownName, busy, runHref, actions } = props;
  const { authorName, content, shown } = message;
  const time = <RelativeTime date={message.created} className="text-muted-foreground text-xs" />;
  const picker = message.siblingIds.length > 1 && <SiblingPicker {...{ chatId, message, busy }} />;
  const hidden = message.hidden && (
    <Badge className="mx-1">
      <EyeOff />
      Hidden from the model
    </Badge>
  );

  if (message.deleted) {
    return (
      <div className="flex items-center justify-center gap-2 text-muted-foreground text-xs">
        Deleted message
        {picker}
      </div>
    );
  }

  if (message.role === "user") {
    return (
      <OwnMessage
        text={shown ?? content}
        files={message.files}
        references={message.references}
        formatted={shown?.includes(SCRIPT_TAG)}
        name={authorName === ownName ? undefined : authorName}
      >
        <div className="flex items-center gap-1 opacity-0 pointer-coarse:opacity-100 transition-opacity group-focus-within:opacity-100 group-hover:opacity-100">
          {time}
          <CopyButton text={content} label="Copy message" />
          <PinMessage {...{ chatId, message }} />
          <DeleteMessage chatId={chatId} messageId={message.id} label="Delete message" />
        </div>
        {message.pinned && <PinnedMark />}
        {hidden}
        {picker}
      </OwnMessage>
    );
  }

  const body = (
    <>
      {message.thoughts && <Thoughts parts={describeThoughts(message.thoughts)} />}
      <ToolSteps chatId={chatId} runId={message.runId} steps={message.steps} />
      {message.parts ? (
        <PacedParts parts={message.parts} />
      ) : (
        <Markdown scripted={shown !== null}>{shown ?? content}</Markdown>
      )}
      {message.imageUrls.map((src) => (
        <Image
          key={src}
          src={src}
          alt="What a tool returned"
          width={480}
          height={320}
          className="mt-2 h-auto max-h-96 w-auto max-w-full rounded-lg border"
        />
      ))}
      {message.expression && (
        <div className="mt-2">
          <ExpressionView {...message.expression} />
        </div>
      )}
      <Citations citations={message.citations} />
      <div className="mt-1 -ml-1.5 flex flex-wrap items-center gap-0.5">
        {picker}
        <CopyButton text={content} label="Copy reply" />
        <PinMessage {...{ chatId, message }} />
        <DeleteMessage chatId={chatId} messageId={message.id} label="Delete reply" />
        {actions}
        {runHref && <InspectLink href={runHref} />}
        {message.partial && <Badge className="ml-1">Stopped early</Badge>}
        {message.pinned && <PinnedMark />}
        {hidden}
      </div>
    </>
  );
  if (message.role === "system") {
    return (
      <article aria-label="Narration" className="rounded-lg border border-dashed px-4 pt-3 pb-1.5">
        <div className="mb-1 flex items-baseline gap-2">
          <span className="truncate font-medium text-muted-foreground">{authorName || "Narrator"}</span>
          {time}
        </div>
        {body}
      </article>
    );
  }
  // Another character of an imported group chat does not wear this persona's face.
  const avatarUrl = message.byChatPersona ? persona.avatarUrl : null;
  return (
    <PersonaMessage
      persona={{ ...persona, name: authorName, avatarUrl: message.faceUrl ?? avatarUrl }}
      aside={
        <>
          <Mood mood={message.mood} />
          {time}
        </>
      }
    >
      {body}
    </PersonaMessage>
  );
});
