"use client";

import { useMutation } from "@tanstack/react-query";
import { ArrowDown } from "lucide-react";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { StatusDot } from "../status-dot.tsx";
import { Button } from "../ui/button.tsx";
import type { Chat } from "./chat.ts";
import { ActionsMenu } from "./commands/actions-menu.tsx";
import { Composer } from "./composer.tsx";
import { AttachButton } from "./files/attach-button.tsx";
import { FileChips } from "./files/file-chips.tsx";
import { Picked } from "./recall/picked.tsx";
import { RecallPicker } from "./recall/recall-picker.tsx";
import { Transcript } from "./transcript.tsx";
import { useEarlier } from "./use-earlier.ts";
import { useFollowEnd } from "./use-follow-end.ts";
import { useTalk } from "./use-talk.ts";

export function Conversation({ chat, offline }: { chat: Chat; offline: boolean }) {
  const stop = useMutation(
    useTRPC().chat.stop.mutationOptions({ onError: (error) => toast.error(error.message) }),
  );
  const earlier = useEarlier(chat);
  const scroll = useFollowEnd(earlier.messages.length);
  const talk = useTalk(chat, scroll.toEnd);
  const { reply } = talk;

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
          <Transcript chat={chat} earlier={earlier} talk={talk} />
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
        <Picked picks={talk.picks} onChange={talk.setPicks} />
        <FileChips uploads={talk.uploads} />
        <Composer
          chatId={chat.id}
          field={talk.field}
          personaName={chat.persona.name}
          text={talk.draft}
          onChange={talk.setDraft}
          busy={reply.busy || talk.uploads.busy}
          hasFiles={talk.uploads.ready.length > 0}
          onFiles={talk.uploads.add}
          onSend={talk.submit}
          isCommand={talk.isCommand}
          actions={
            <>
              <ActionsMenu chat={chat} commands={talk.commands} />
              <AttachButton onFiles={talk.uploads.add} />
              <RecallPicker
                chatId={chat.id}
                picks={talk.picks}
                onChange={talk.setPicks}
                onDone={() => talk.field.current?.focus()}
              />
            </>
          }
          onStop={reply.live?.runId ? () => stop.mutate({ id: chat.id }) : undefined}
        />
      </div>
    </>
  );
}
