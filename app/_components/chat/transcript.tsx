import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { inSpace } from "@/app/_api/use-current-space.ts";
import { Alert } from "../ui/alert.tsx";
import type { Chat, ChatMessage } from "./chat.ts";
import { ChatApprovals } from "./chat-approvals.tsx";
import { CommandAnswer } from "./commands/command-answer.tsx";
import { ReplyActions } from "./commands/reply-actions.tsx";
import { LiveMessage, OwnMessage } from "./messages.tsx";
import { Opening } from "./opening.tsx";
import { StoredMessage } from "./stored-message.tsx";
import { Unanswered } from "./unanswered.tsx";
import { Unsent } from "./unsent.tsx";
import type { useEarlier } from "./use-earlier.ts";
import type { Talk } from "./use-talk.ts";

interface TranscriptProps {
  chat: Chat;
  earlier: ReturnType<typeof useEarlier>;
  talk: Talk;
}

/** What has been said, then what is still on its way. */
export function Transcript({ chat, earlier, talk }: TranscriptProps) {
  const { outgoing, reply, commands, send, edit, prepend } = talk;
  const space = useQuery(useTRPC().spaces.list.queryOptions()).data?.find(({ id }) => id === chat.spaceId);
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
          <OwnMessage key={message.id} text={message.text} files={message.files}>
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
        {reply.live && (reply.live.text || !chat.awaitsApproval) && (
          <LiveMessage persona={chat.persona} text={reply.live.text} />
        )}
        {chat.awaitsApproval && <ChatApprovals chatId={chat.id} />}
        <CommandAnswer commands={commands} runHref={runHref} onUseDraft={prepend} />
      </div>
    </>
  );
}
