import { ArrowDown } from "lucide-react";
import { useState } from "react";
import { StatusDot } from "../status-dot.tsx";
import { Button } from "../ui/button.tsx";
import type { ChatMessage } from "./chat.ts";
import { useIsOffline } from "./live/live-texts.ts";

interface ChatStatusProps {
  /** The chat's newest page. */
  newest: ChatMessage[];
  /** Given while the reader is away from the end. */
  onJump?: () => void;
  unanswered: boolean;
  writer?: string;
}

/** What floats above the composer: the way back to the end, and the state of the connection. */
export function ChatStatus({ newest, onJump, unanswered, writer }: ChatStatusProps) {
  const offline = useIsOffline() || unanswered;
  const last = newest.at(-1);
  const end = last?.position ?? 0;
  const [seen, setSeen] = useState(end);
  const [lastId, setLastId] = useState(last?.id);
  if (lastId !== last?.id) setLastId(last?.id);
  // What another branch brings along is not new.
  const switched = !newest.some(({ id }) => id === lastId);
  if ((!onJump || switched) && seen !== end) setSeen(end);
  const unseen = onJump ? Math.max(0, end - seen) : 0;

  return (
    <div className="pointer-events-none absolute inset-x-0 bottom-full mb-3 flex flex-col items-center gap-2 *:pointer-events-auto">
      {onJump && (
        <Button size="sm" className="rounded-full shadow-md" onClick={onJump}>
          <ArrowDown />
          Jump to the end
          {unseen > 0 && (
            <span className="-mr-1 rounded-full bg-primary px-1.5 text-primary-foreground text-xs tabular-nums">
              {unseen} new
            </span>
          )}
        </Button>
      )}
      <div role="status">
        {offline ? (
          <StatusDot tone="warning" pulse className="rounded-full border bg-card px-3 py-1 text-xs shadow-md">
            Troupe is not answering. Reconnecting…
          </StatusDot>
        ) : writer ? (
          <span className="sr-only">{writer} is writing</span>
        ) : (
          unseen > 0 && <span className="sr-only">New messages at the end: {unseen}</span>
        )}
      </div>
    </div>
  );
}
