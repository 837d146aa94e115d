"use client";

import { useQuery } from "@tanstack/react-query";
import { Compass, Drama } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { useId } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { laneSchema } from "@/server/conversations/lane-schema.ts";
import { ChatView } from "../chat/chat-view.tsx";
import { Tabs, TabsList, TabsTrigger } from "../ui/tabs.tsx";
import { Briefing } from "./briefing.tsx";
import { LevelMenu } from "./level-menu.tsx";
import { useUnread } from "./use-unread.ts";

const PARAMS = {
  lane: parseAsStringLiteral(laneSchema.options).withDefault("human"),
  message: parseAsString,
};

/** A chat, and where a story is played in it, a tab for each lane under the level's briefing. */
export function StoryLanes({ chatId }: { chatId: string }) {
  const { data: story } = useQuery(useTRPC().stories.get.queryOptions({ id: chatId }));
  const [params, setParams] = useQueryStates(PARAMS);
  const lane = story === null ? "human" : params.lane;
  const unread = useUnread(chatId, story?.latestId, lane === "system");
  const panelId = useId();
  const names = { human: story?.characterName, system: story?.guideName ?? "Notices" };

  return (
    <>
      {story && (
        <>
          <Tabs
            // The composer takes the focus when a lane opens, so the arrow keys must not open one.
            activationMode="manual"
            value={lane}
            onValueChange={(value) => setParams({ lane: PARAMS.lane.parse(value), message: null })}
          >
            <div className="border-b">
              <div className="mx-auto flex max-w-3xl items-center justify-between gap-2 px-2 sm:px-4">
                <TabsList aria-label="Whom you talk to" className="-mb-px min-w-0 shadow-none">
                  <TabsTrigger value="human" aria-controls={panelId}>
                    <Drama />
                    <span className="max-w-[18vw] truncate">{names.human}</span>
                  </TabsTrigger>
                  <TabsTrigger value="system" aria-controls={panelId}>
                    <Compass />
                    <span className="max-w-[18vw] truncate">{names.system}</span>
                    {story.guideName && <span className="font-normal max-sm:sr-only">(guide)</span>}
                    {unread && (
                      <span role="img" aria-label="unread" className="size-2 rounded-full bg-primary" />
                    )}
                  </TabsTrigger>
                </TabsList>
                <LevelMenu
                  conversationId={chatId}
                  level={story.level}
                  titles={story.levelTitles}
                  maySkip={story.maySkip}
                />
              </div>
            </div>
          </Tabs>
          <Briefing story={story} />
        </>
      )}
      <div
        id={panelId}
        {...(story && { role: "tabpanel", "aria-label": names[lane] })}
        className="flex min-h-0 min-w-0 flex-1 flex-col"
      >
        <ChatView
          chatId={chatId}
          lane={lane}
          focusId={params.message ?? undefined}
          readOnly={lane === "system" && !story?.guideName}
        />
      </div>
    </>
  );
}
