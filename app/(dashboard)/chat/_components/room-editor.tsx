import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Avatar } from "@/app/_components/avatar.tsx";
import { useChatAction } from "@/app/_components/chat/actions/use-chat-action.ts";
import type { Chat } from "@/app/_components/chat/chat.ts";
import { useStoredChat } from "@/app/_components/chat/use-stored-chat.ts";
import { useDebounced } from "@/app/_components/editor/use-debounced.ts";
import { Field } from "@/app/_components/field.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Switch } from "@/app/_components/ui/switch.tsx";
import { MAX_ROOM_SIZE, ROOM_IS_FULL } from "@/server/conversations/chat-schema.ts";
import { SearchField } from "./search-field.tsx";

export function RoomEditor({ chatId }: { chatId: string }) {
  return <QueryView query={useStoredChat(chatId).query}>{(chat) => <Members chat={chat} />}</QueryView>;
}

function Members({ chat: { id, spaceId, room, persona } }: { chat: Chat }) {
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed);
  const choices = useQuery(
    useTRPC().chat.choices.queryOptions({ spaceId, search }, { placeholderData: keepPreviousData }),
  );
  const action = useChatAction();
  const present = useRef<HTMLUListElement>(null);
  const members = room?.members ?? [persona];

  const row = ({ id: personaId, name, avatarUrl }: Chat["persona"], change: "Add" | "Remove" | null) => (
    <li key={personaId} className="flex min-h-11 items-center gap-2.5">
      <Avatar name={name} src={avatarUrl} />
      <span className="min-w-0 flex-1 truncate font-medium">{name}</span>
      {change && (
        <Button
          size="sm"
          aria-label={`${change} ${name}`}
          disabled={action.isPending}
          onClick={() => {
            present.current?.focus();
            action.run((chat) =>
              (change === "Add" ? chat.addPersona : chat.removePersona).mutate({ id, personaId }),
            );
          }}
        >
          {change}
        </Button>
      )}
    </li>
  );

  return (
    <>
      <ul ref={present} tabIndex={-1} aria-label="In this chat" className="outline-none">
        {members.map((member) => row(member, members.length > 1 ? "Remove" : null))}
      </ul>
      {room && (
        <Field
          inline
          label="Everyone answers"
          help="When you name nobody. Otherwise they take turns, one reply for each message."
        >
          <Switch
            checked={room.allAnswer}
            onCheckedChange={(allAnswer) => action.run((chat) => chat.setTurnRule.mutate({ id, allAnswer }))}
          />
        </Field>
      )}
      <div className="space-y-2 border-t pt-4">
        {members.length >= MAX_ROOM_SIZE ? (
          <p className="text-muted-foreground">{ROOM_IS_FULL}</p>
        ) : (
          <>
            <SearchField label="Find a persona to add" value={typed} onChange={setTyped} />
            <p className="text-muted-foreground text-xs">One who joins can read what has been said here.</p>
            <QueryView query={choices}>
              {(all) => {
                const others = all.filter((choice) => !members.some((member) => member.id === choice.id));
                return others.length > 0 ? (
                  <ul aria-label="Others" className="-mx-1 max-h-56 overflow-y-auto px-1">
                    {others.map((other) => row(other, "Add"))}
                  </ul>
                ) : (
                  <p className="py-3 text-center text-muted-foreground">
                    {search ? "No other persona matches that." : "Every persona of this server is here."}
                  </p>
                );
              }}
            </QueryView>
          </>
        )}
      </div>
    </>
  );
}
