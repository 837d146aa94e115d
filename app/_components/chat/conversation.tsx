"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { generateId } from "ai";
import { ArrowDown } from "lucide-react";
import { useRef } from "react";
import { toast } from "sonner";
import { z } from "zod";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { inSpace } from "@/app/_api/use-current-space.ts";
import { StatusDot } from "../status-dot.tsx";
import { Alert } from "../ui/alert.tsx";
import { Button } from "../ui/button.tsx";
import type { Chat, ChatMessage } from "./chat.ts";
import { ActionsMenu } from "./commands/actions-menu.tsx";
import { CommandAnswer } from "./commands/command-answer.tsx";
import { ReplyActions } from "./commands/reply-actions.tsx";
import { typedCommand, useCommands } from "./commands/use-commands.ts";
import { Composer } from "./composer.tsx";
import { LiveMessage, OwnMessage } from "./messages.tsx";
import { Opening } from "./opening.tsx";
import { StoredMessage } from "./stored-message.tsx";
import { Unanswered } from "./unanswered.tsx";
import { Unsent } from "./unsent.tsx";
import { useEarlier } from "./use-earlier.ts";
import { useFollowEnd } from "./use-follow-end.ts";
import { useKept } from "./use-kept.ts";
import { type Outgoing, useOutgoing } from "./use-outgoing.ts";
import { useReply } from "./use-reply.ts";

export function Conversation({ chat, offline }: { chat: Chat; offline: boolean }) {
  const trpc = useTRPC();
  const space = useQuery(trpc.spaces.list.queryOptions()).data?.find(({ id }) => id === chat.spaceId);
  const stop = useMutation(
    trpc.chat.stop.mutationOptions({ onError: (error) => toast.error(error.message) }),
  );
  const [draft, setDraft] = useKept(`troupe:draft:${chat.id}`, z.string(), "");
  const field = useRef<HTMLTextAreaElement>(null);
  const outgoing = useOutgoing(chat);
  const reply = useReply(chat);
  const earlier = useEarlier(chat);
  const scroll = useFollowEnd(earlier.messages.length);

  const commands = useCommands(chat.id);
  const command = typedCommand(draft);

  function submit() {
    scroll.toEnd();
    // A command that is refused keeps its text.
    if (command) return commands.run(command.name, command.options, () => setDraft(""));
    commands.call.reset();
    send({ id: generateId(), text: draft });
    setDraft("");
  }

  function prepend(text: string) {
    setDraft([text, draft].filter(Boolean).join("\n\n"));
    field.current?.focus();
  }

  function send(message: Outgoing) {
    outgoing.add(message);
    scroll.toEnd();
    void reply.send(message);
  }

  function edit(message: Outgoing) {
    prepend(message.text);
    outgoing.remove(message);
  }

  const runHref = (runId: string | null) => runId && inSpace(`/runs/${runId}`, space);
  const show = (message: ChatMessage) => (
    <StoredMessage
      // Siblings share a key, so that the arrows keep the focus from one to the next.
      key={message.siblingIds[0]}
      message={message}
      persona={chat.persona}
      chatId={chat.id}
      ownName={chat.ownName}
      busy={reply.busy}
      runHref={runHref(message.runId)}
      actions={
        message === chat.messages.at(-1) && message.role === "assistant" && !message.hidden && !reply.busy ? (
          <ReplyActions commands={commands} isGreeting={!message.runId && chat.messages.length === 1} />
        ) : undefined
      }
    />
  );

  return (
    <>
      <section
        ref={scroll.viewport}
        onScroll={scroll.onScroll}
        aria-label="Conversation"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what can take the focus.
        tabIndex={0}
        className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      >
        <div ref={scroll.content} className="mx-auto max-w-3xl space-y-3 px-4 py-6 sm:px-6">
          <Opening persona={chat.persona} earlier={earlier} />
          {earlier.messages.map(show)}
          <div role="log" aria-live="polite" className="space-y-3">
            {chat.messages.filter(({ id }) => id !== chat.replacingId).map(show)}
            {chat.notRedone && (
              <Alert tone="danger" title="The reply stays as it was">
                {chat.notRedone.reason}
              </Alert>
            )}
            {chat.unanswered && !reply.live && (
              <Unanswered
                key={chat.unanswered.runId}
                chat={chat}
                unanswered={chat.unanswered}
                runHref={runHref(chat.unanswered.runId)}
              />
            )}
            {outgoing.messages.map((message) => (
              <OwnMessage key={message.id} text={message.text}>
                {message.id !== reply.sendingId && (
                  <Unsent
                    reason={reply.whyUnsent(message)}
                    disabled={reply.busy}
                    onSend={() => send(message)}
                    onEdit={() => edit(message)}
                  />
                )}
              </OwnMessage>
            ))}
            {reply.live && <LiveMessage persona={chat.persona} text={reply.live.text} />}
            <CommandAnswer commands={commands} runHref={runHref} onUseDraft={prepend} />
          </div>
        </div>
      </section>
      <div className="relative mx-auto w-full max-w-3xl px-3 pb-2 sm:px-6 sm:pb-3">
        <div className="pointer-events-none absolute inset-x-0 bottom-full mb-3 flex flex-col items-center gap-2 *:pointer-events-auto">
          {scroll.away && (
            <Button size="sm" className="rounded-full shadow-md" onClick={scroll.toEnd}>
              <ArrowDown />
              Jump to the end
            </Button>
          )}
          <div role="status">
            {offline ? (
              <StatusDot
                tone="warning"
                pulse
                className="rounded-full border bg-card px-3 py-1 text-xs shadow-md"
              >
                Troupe is not answering. Reconnecting…
              </StatusDot>
            ) : (
              reply.live && <span className="sr-only">{chat.persona.name} is writing</span>
            )}
          </div>
        </div>
        <Composer
          field={field}
          personaName={chat.persona.name}
          text={draft}
          onChange={setDraft}
          busy={reply.busy}
          onSend={submit}
          isCommand={command !== null}
          actions={<ActionsMenu chat={chat} commands={commands} />}
          onStop={reply.live?.runId ? () => stop.mutate({ id: chat.id }) : undefined}
        />
      </div>
    </>
  );
}
