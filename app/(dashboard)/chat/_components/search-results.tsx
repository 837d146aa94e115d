import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import { toast } from "sonner";
import { type RouterOutputs, useTRPC, useTRPCClient } from "@/app/_api/trpc.tsx";
import { inSpace, useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { chatTitle } from "./chat-title.ts";

type Hit = RouterOutputs["chat"]["search"]["messages"][number];

const ROW = "rounded-lg p-2 -outline-offset-2 transition-colors hover:bg-muted aria-[current=true]:bg-hover";
const HEADING = "px-2 pt-2 pb-1 font-medium text-muted-foreground text-xs";

/** What a search finds in all of one's chats, whichever server they are in. */
export function SearchResults({ query, onNavigate }: { query: string; onNavigate?: () => void }) {
  const client = useTRPCClient();
  const router = useRouter();
  const { spaces } = useCurrentSpace();
  const openMessageId = useSearchParams().get("message");
  const search = useInfiniteQuery(
    useTRPC().chat.search.infiniteQueryOptions(
      { query },
      { getNextPageParam: ({ nextCursor }) => nextCursor, placeholderData: keepPreviousData },
    ),
  );

  const hrefOf = (chatId: string, spaceId: string, params = {}) =>
    inSpace(
      `/chat/${chatId}?${new URLSearchParams({ q: query, ...params })}`,
      spaces?.find(({ id }) => id === spaceId),
    );

  function hit({ id, chatId, laneId, spaceId, snippet, ...about }: Hit) {
    const href = hrefOf(chatId, spaceId, { message: id, ...(laneId !== chatId && { lane: "system" }) });
    return (
      <li key={id}>
        <Link
          href={href}
          prefetch={false}
          aria-current={id === openMessageId}
          className={`block ${ROW}`}
          onNavigate={async (event) => {
            event.preventDefault();
            // It may lie on another branch than the one that the chat shows.
            await client.chat.pickBranch
              .mutate({ id: laneId, messageId: id })
              .catch(({ message }) => toast.error(message));
            router.push(href);
            onNavigate?.();
          }}
        >
          <span className="flex items-baseline gap-2">
            <span className="min-w-0 flex-1 truncate font-medium">
              {chatTitle(about.title, about.personaName)}
            </span>
            <RelativeTime date={about.sentAt} className="shrink-0 text-muted-foreground text-xs" />
          </span>
          <span className="wrap-anywhere line-clamp-3 text-muted-foreground text-xs">
            {about.authorName}:{" "}
            {snippet.map(({ text, matches }, index) =>
              matches ? (
                // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one text have only their places.
                <mark key={index} className="rounded-xs bg-primary/15 font-medium text-foreground">
                  {text}
                </mark>
              ) : (
                text
              ),
            )}
          </span>
        </Link>
      </li>
    );
  }

  return (
    <QueryView query={search} loading={<Skeleton className="mx-1 h-12" />}>
      {({ pages }) => {
        const [chats, hits] = [pages.flatMap((page) => page.chats), pages.flatMap((page) => page.messages)];
        const count = chats.length + hits.length;
        return (
          <>
            <p
              role="status"
              className={count > 0 ? "sr-only" : "wrap-anywhere px-4 py-6 text-center text-muted-foreground"}
            >
              {count > 0 ? `${count} found` : `Nothing in your chats matches “${query}”. Try fewer words.`}
            </p>
            {chats.length > 0 && <h2 className={HEADING}>Chats</h2>}
            <ul className="space-y-0.5 empty:hidden">
              {chats.map(({ id, spaceId, title, personaName, avatarUrl }) => (
                <li key={id}>
                  <Link
                    href={hrefOf(id, spaceId)}
                    prefetch={false}
                    onClick={onNavigate}
                    className={`flex items-center gap-2.5 ${ROW}`}
                  >
                    <Avatar name={personaName} src={avatarUrl} size="sm" />
                    <span className="truncate font-medium">{chatTitle(title, personaName)}</span>
                  </Link>
                </li>
              ))}
            </ul>
            {hits.length > 0 && <h2 className={HEADING}>Messages</h2>}
            <ul className="space-y-0.5 empty:hidden">{hits.map(hit)}</ul>
            {search.hasNextPage && (
              <Button
                size="sm"
                className="mt-2 w-full"
                loading={search.isFetchingNextPage}
                onClick={() => search.fetchNextPage()}
              >
                Show older matches
              </Button>
            )}
          </>
        );
      }}
    </QueryView>
  );
}
