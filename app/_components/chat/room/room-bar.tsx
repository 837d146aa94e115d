import { Avatar } from "../../avatar.tsx";
import { Button } from "../../ui/button.tsx";
import { useChatAction } from "../actions/use-chat-action.ts";
import type { Chat } from "../chat.ts";

/** Above a room's composer: a button for each persona, which gives it the next turn. */
export function RoomBar({ chat, onSpeak }: { chat: Chat; onSpeak: () => void }) {
  const action = useChatAction();
  if (!chat.room) return null;
  return (
    <div className="-mx-1 mb-1 flex items-center gap-1.5 overflow-x-auto p-1">
      <span aria-hidden className="shrink-0 pl-1 text-muted-foreground text-xs">
        Let speak
      </span>
      {chat.room.members.map(({ id: personaId, name, avatarUrl }) => {
        const isDue = chat.replies.some(({ persona }) => persona.id === personaId);
        return (
          <Button
            key={personaId}
            size="sm"
            aria-label={`Let ${name} speak`}
            aria-disabled={isDue}
            className="rounded-full pl-1 font-normal aria-disabled:border-primary/50 aria-disabled:bg-primary/5"
            onClick={() => {
              if (isDue) return;
              onSpeak();
              action.run(({ letSpeak }) => letSpeak.mutate({ id: chat.id, personaId }));
            }}
          >
            <Avatar name={name} src={avatarUrl} size="xs" className={isDue ? "animate-pulse" : undefined} />
            <span className="max-w-32 truncate">{name}</span>
          </Button>
        );
      })}
    </div>
  );
}
