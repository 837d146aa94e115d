import { useQuery } from "@tanstack/react-query";
import { useDeferredValue } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { inSpace } from "@/app/_api/use-current-space.ts";
import { cn } from "../ui/cn.ts";
import type { Chat, ChatMessage } from "./chat.ts";
import { ReplyActions } from "./commands/reply-actions.tsx";
import type { History } from "./history/use-history.ts";
import type { OnSwitch } from "./history/use-scroll.ts";
import { More, Opening } from "./opening.tsx";
import { StoredMessage } from "./stored-message.tsx";
import { Upcoming } from "./upcoming.tsx";
import type { Talk } from "./use-talk.ts";

/** Screen readers speak what appears this close to the end, and not what is paged in further up. */
const SPOKEN = 5;

const SOUGHT = { tabIndex: -1, "aria-current": true };
const HIGHLIGHT = "rounded-lg bg-primary/5 outline-none ring-8 ring-primary/5";

interface TranscriptProps {
  chat: Chat;
  history: History;
  focusId?: string;
  talk: Talk;
  onSwitch: OnSwitch;
}

/** What has been said, then what is still on its way. */
export function Transcript({ chat, history, focusId, talk, onSwitch }: TranscriptProps) {
  const { reply, commands } = talk;
  // A paced reply has taken its place with its first part.
  const replacingId = reply.current?.paced ? null : chat.replacingId;
  const space = useQuery(useTRPC().spaces.list.queryOptions()).data?.find(({ id }) => id === chat.spaceId);
  const runHref = (runId: string | null) => runId && inSpace(`/runs/${runId}`, space);
  // Every message shows this, so it is rendered in slices.
  const busy = useDeferredValue(reply.busy);
  const lastOwnId = chat.messages.findLast(({ role }) => role === "user")?.id;
  const show = (message: ChatMessage) => (
    <div
      // Siblings share a key, so that the arrows keep the focus from one to the next.
      key={message.siblingIds[0]}
      data-message={message.id}
      aria-live={history.end - message.position < SPOKEN ? undefined : "off"}
      // With a layer of its own, a message is not painted again for each word below it.
      className={cn("contain-layout", message.id === focusId && HIGHLIGHT)}
      {...(message.id === focusId && SOUGHT)}
    >
      <StoredMessage
        message={message}
        persona={chat.persona}
        chatId={chat.id}
        ownName={chat.ownName}
        busy={busy}
        isLast={message.id === chat.messages.at(-1)?.id}
        isLastOwn={message.id === lastOwnId}
        mayFork={chat.lane === "human"}
        onSwitch={onSwitch}
        runHref={runHref(message.runId)}
        actions={
          message === chat.messages.at(-1) &&
          message.role === "assistant" &&
          !message.hidden &&
          !reply.busy ? (
            <ReplyActions commands={commands} />
          ) : undefined
        }
      />
    </div>
  );

  return (
    <>
      <Opening personas={chat.room?.members ?? [chat.persona]} lane={chat.lane} history={history} />
      <div role="log" aria-live="polite" className="space-y-3">
        {history.messages.filter(({ id }) => id !== replacingId).map(show)}
        {history.reachesEnd && <Upcoming {...{ chat, talk, runHref }} />}
      </div>
      {history.loadLater && <More history={history} load={history.loadLater} label="Show later messages" />}
    </>
  );
}
