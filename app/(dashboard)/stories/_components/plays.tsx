"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { Milestone } from "lucide-react";
import Link from "next/link";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { LevelMenu } from "@/app/_components/story/level-menu.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";

const REFRESH_MS = 10_000;

export function Plays() {
  const { space, href, query: spaces } = useCurrentSpace();
  const list = useQuery(
    useTRPC().stories.list.queryOptions(space ? { spaceId: space.id } : skipToken, {
      refetchInterval: REFRESH_MS,
    }),
  );
  return (
    <QueryView query={space ? list : { ...spaces, data: undefined }}>
      {(plays) =>
        plays.length > 0 ? (
          <Card>
            <ul className="divide-y">
              {plays.map(({ id, place, persona, title, level, levelTitles, lastMessageAt }) => (
                <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3 sm:px-5">
                  <Avatar name={persona.name} src={persona.avatarUrl} />
                  <div className="wrap-anywhere min-w-0 grow basis-48">
                    <h2 className="font-medium">{place}</h2>
                    <p className="text-[0.8125rem] text-muted-foreground">
                      {title}, with {persona.name} · {levelTitles[level - 1] ?? "The end"} ·{" "}
                      <RelativeTime date={lastMessageAt} />
                    </p>
                  </div>
                  <LevelMenu conversationId={id} level={level} titles={levelTitles} place={place} maySkip />
                </li>
              ))}
            </ul>
          </Card>
        ) : (
          <EmptyState
            icon={Milestone}
            title="No story is being played"
            description="One begins when somebody speaks to a persona that has levels. An admin writes them on the Story levels tab of a persona, or adds the example story."
            action={
              <Button asChild>
                <Link href={href("/personas")}>Go to Personas</Link>
              </Button>
            }
          />
        )
      }
    </QueryView>
  );
}
