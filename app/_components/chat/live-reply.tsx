"use client";

import { memo, useDeferredValue } from "react";
import { Markdown } from "../markdown.tsx";
import type { Chat } from "./chat.ts";
import { useLiveAside, useLiveText } from "./live/live-texts.ts";
import { PersonaMessage } from "./messages.tsx";
import { Mood, Thoughts } from "./thoughts.tsx";
import { ToolSteps } from "./tool-steps.tsx";

interface LiveReplyProps {
  chatId: string;
  persona: Chat["persona"];
  /** Left out until the server has accepted the message. */
  reply?: Chat["replies"][number];
}

/** Silent for screen readers, which hear the reply once, when the stored one takes its place. */
export const LiveReply = memo(function LiveReply({ chatId, persona, reply }: LiveReplyProps) {
  // A paced reply's parts are in the stored message.
  const text = useDeferredValue(useLiveText(reply?.paced ? undefined : reply?.runId));
  const aside = useLiveAside(reply?.paced ? undefined : reply?.runId);
  const speaker = reply?.persona ?? persona;
  return (
    <div aria-live="off" aria-busy={reply?.state !== "paused"}>
      <PersonaMessage
        persona={{ ...speaker, avatarUrl: aside?.faceUrl ?? speaker.avatarUrl }}
        aside={<Mood mood={aside?.mood} />}
      >
        {aside?.thoughts && <Thoughts parts={[{ label: "Thoughts", text: aside.thoughts }]} />}
        {reply && <ToolSteps chatId={chatId} runId={reply.runId} steps={reply.steps} />}
        {text && <Markdown>{text}</Markdown>}
        {reply?.state !== "paused" && (
          <div aria-hidden className="mt-1 flex h-7 items-center gap-1">
            {[0, 200, 400].map((delay) => (
              <span
                key={delay}
                style={{ animationDelay: `${delay}ms` }}
                className="size-1.5 animate-pulse rounded-full bg-primary"
              />
            ))}
          </div>
        )}
      </PersonaMessage>
    </div>
  );
});
