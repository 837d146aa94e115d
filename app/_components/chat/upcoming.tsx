import { Fragment } from "react";
import { Alert } from "../ui/alert.tsx";
import { BranchEnd } from "./actions/branch-end.tsx";
import type { Chat } from "./chat.ts";
import { ChatApprovals } from "./chat-approvals.tsx";
import { CommandAnswer } from "./commands/command-answer.tsx";
import { LiveReply } from "./live-reply.tsx";
import { OwnMessage } from "./messages.tsx";
import { MissedTurns } from "./room/missed-turns.tsx";
import { Unanswered } from "./unanswered.tsx";
import { Unsent } from "./unsent.tsx";
import type { Talk } from "./use-talk.ts";

interface UpcomingProps {
  chat: Chat;
  talk: Talk;
  runHref: (runId: string | null) => string | null;
}

/** What follows the last stored message: what is on its way, and why something is not. */
export function Upcoming({ chat, talk, runHref }: UpcomingProps) {
  const { outgoing, reply, commands, send, edit, prepend } = talk;
  const live = { chatId: chat.id, persona: chat.persona };
  return (
    <>
      {chat.notRedone && (
        <Alert tone="danger" title="The reply stays as it was">
          {chat.notRedone.reason}
        </Alert>
      )}
      {chat.unanswered && !reply.current && !reply.sending && (
        <Unanswered
          key={chat.unanswered.runId}
          chat={chat}
          unanswered={chat.unanswered}
          runHref={runHref(chat.unanswered.runId)}
        />
      )}
      {!chat.unanswered && <MissedTurns chat={chat} />}
      {chat.laterId && !reply.busy && <BranchEnd chat={chat} laterId={chat.laterId} />}
      {reply.paused.map((paused) => (
        <Fragment key={paused.runId}>
          <LiveReply {...live} reply={paused} />
          <ChatApprovals chatId={chat.id} runId={paused.runId} />
        </Fragment>
      ))}
      {outgoing.messages.map((message) => {
        const reason = reply.whyUnsent(message);
        return (
          <OwnMessage key={message.id} text={message.text} files={message.files}>
            {reason && (
              <Unsent
                reason={reason}
                disabled={reply.writing}
                onSend={() => send(message)}
                onEdit={() => edit(message)}
              />
            )}
          </OwnMessage>
        );
      })}
      {(reply.current || reply.sending) && (
        <LiveReply key={reply.current?.runId} {...live} reply={reply.current} />
      )}
      <CommandAnswer commands={commands} runHref={runHref} onUseDraft={prepend} />
    </>
  );
}
