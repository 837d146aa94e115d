import { Faces, listNames } from "@/app/_components/chat/room/faces.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { MAX_ROOM_SIZE } from "@/server/conversations/chat-schema.ts";
import type { Choice } from "./persona-choice.tsx";

interface GroupBarProps {
  group: Choice[];
  starting: boolean;
  onStart: () => void;
  /** Set where the one who opens has several greetings. */
  onGreetings?: () => void;
}

export function GroupBar({ group, starting, onStart, onGreetings }: GroupBarProps) {
  return (
    <div className="shrink-0 border-t px-4 py-3 sm:px-8">
      <div className="mx-auto flex max-w-3xl flex-wrap items-center justify-end gap-2">
        <Faces of={group} />
        <p role="status" className="min-w-40 flex-1 truncate">
          {group.length > 0 ? listNames(group) : `Pick 2 to ${MAX_ROOM_SIZE} personas. The first one opens.`}
        </p>
        {onGreetings && (
          <Button disabled={group.length < 2} onClick={onGreetings}>
            Choose the greeting
          </Button>
        )}
        <Button variant="primary" disabled={group.length < 2} loading={starting} onClick={onStart}>
          Start group chat
        </Button>
      </div>
    </div>
  );
}
