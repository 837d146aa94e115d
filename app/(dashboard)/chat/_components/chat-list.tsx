"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { SquarePen } from "lucide-react";
import Link from "next/link";
import { useParams } from "next/navigation";
import { useQueryState } from "nuqs";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { useLiveChats } from "@/app/_components/chat/live/use-live-chats.ts";
import { listNames } from "@/app/_components/chat/room/faces.tsx";
import { useDebounced } from "@/app/_components/editor/use-debounced.ts";
import { QueryView } from "@/app/_components/query-view.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { ChatMenu } from "./chat-menu.tsx";
import { chatTitle } from "./chat-title.ts";
import { SearchField } from "./search-field.tsx";
import { SearchResults } from "./search-results.tsx";

/** The list is read again with each message, so its rows must stay few. */
const PAGE = 50;

export function ChatList({ onNavigate }: { onNavigate?: () => void }) {
  const { href } = useCurrentSpace();
  const [typed, setTyped] = useQueryState("q", { defaultValue: "" });
  const words = useDebounced(typed.trim());
  useLiveChats();

  return (
    <nav aria-label="Chats" className="flex h-full flex-col">
      <div className="flex h-14 shrink-0 items-center px-3 max-lg:pr-14">
        <Button asChild className="w-full">
          <Link href={href("/chat")} onClick={onNavigate}>
            <SquarePen />
            New chat
          </Link>
        </Button>
      </div>
      <search className="flex shrink-0 px-3 pb-1">
        <SearchField label="Search your chats" value={typed} onChange={setTyped} />
      </search>
      <div className="relative min-h-0 flex-1 overflow-y-auto px-2 pt-1 pb-2">
        {typed.trim() && words ? (
          <SearchResults query={words} onNavigate={onNavigate} />
        ) : (
          <Recent onNavigate={onNavigate} />
        )}
      </div>
    </nav>
  );
}

const withNames = <Chat extends { personaName: string; companions: string[] }>(chat: Chat) => ({
  ...chat,
  names: listNames([chat.personaName, ...chat.companions].map((name) => ({ name }))),
});

function Recent({ onNavigate }: { onNavigate?: () => void }) {
  const { space, href } = useCurrentSpace();
  const { id: openId } = useParams<{ id?: string }>();
  const [shown, setShown] = useState(PAGE);
  const query = useQuery(useTRPC().chat.list.queryOptions(space ? { spaceId: space.id } : skipToken));
  return (
    <QueryView query={query} loading={<Skeleton className="mx-1 h-12" />}>
      {(chats) =>
        chats.length === 0 ? (
          <p className="px-4 py-6 text-center text-muted-foreground">Your chats will be listed here.</p>
        ) : (
          <ul className="space-y-0.5">
            {chats
              .slice(0, shown)
              .map(withNames)
              .map(({ id, title, personaName, names, avatarUrl, lastMessageAt }) => (
                <li
                  key={id}
                  className="group flex items-center rounded-lg pr-1 transition-colors hover:bg-muted has-aria-[current=page]:bg-hover"
                >
                  <Link
                    href={href(`/chat/${id}`)}
                    prefetch={false}
                    onClick={onNavigate}
                    aria-current={id === openId ? "page" : undefined}
                    className="flex min-w-0 flex-1 items-center gap-2.5 rounded-lg p-2 -outline-offset-2"
                  >
                    <Avatar name={personaName} src={avatarUrl} />
                    <span className="min-w-0">
                      <span className="block truncate font-medium">
                        <bdi>{chatTitle(title, names)}</bdi>
                      </span>
                      <span className="flex gap-1 text-muted-foreground text-xs">
                        <span className="truncate">{names}</span> ·{" "}
                        <RelativeTime date={lastMessageAt} className="shrink-0" />
                      </span>
                    </span>
                  </Link>
                  <ChatMenu
                    id={id}
                    title={chatTitle(title, names)}
                    onDeleted={onNavigate}
                    className="opacity-0 pointer-coarse:opacity-100 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
                  />
                </li>
              ))}
            {chats.length > shown && (
              <li className="pt-2">
                <Button size="sm" className="w-full" onClick={() => setShown(shown + PAGE)}>
                  Show older chats
                </Button>
              </li>
            )}
          </ul>
        )
      }
    </QueryView>
  );
}
