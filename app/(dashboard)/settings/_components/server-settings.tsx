"use client";

import Link from "next/link";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { RouterOutputs } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { ChannelHealth } from "@/app/_components/health/channel-health.tsx";
import { Page } from "@/app/_components/page.tsx";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Tabs, TabsContent, TabsList, TabsTrigger } from "@/app/_components/ui/tabs.tsx";
import { ChannelSettings } from "./channel-settings.tsx";
import { ChannelTree } from "./channels/channel-tree.tsx";
import { ExportServer } from "./export-server.tsx";
import { SettingsForm } from "./form/settings-form.tsx";

type Space = RouterOutputs["spaces"]["list"][number];

const tabParser = parseAsStringLiteral(["channels", "general", "health"]).withDefault("channels");

export function ServerSettings() {
  const { space, query } = useCurrentSpace();
  const [channelId] = useQueryState("channel");
  return (
    <Page width="wide">
      <QueryView query={{ ...query, data: space }}>
        {(space) => {
          if (space.isHome) return <HomeSettings space={space} />;
          if (channelId) return <ChannelSettings key={channelId} space={space} channelId={channelId} />;
          return <SpaceSettings key={space.id} space={space} />;
        }}
      </QueryView>
    </Page>
  );
}

function HomeSettings({ space }: { space: Space }) {
  return (
    <>
      <PageHeader
        title="Settings"
        description={`${space.name} has no channels: these settings apply to its chats in the browser. For a Discord server or a Telegram group, pick it in the sidebar.`}
        action={<ExportServer space={space} />}
      />
      <SettingsForm scope={{ spaceId: space.id }} isHome />
    </>
  );
}

function SpaceSettings({ space }: { space: Space }) {
  const [tab, setTab] = useQueryState("tab", tabParser);
  return (
    <>
      <PageHeader
        title="Settings"
        description={`Who answers in ${space.name}, where, and what they are told.`}
        action={<ExportServer space={space} />}
      />
      <SilenceNotice space={space} />
      <Tabs value={tab} onValueChange={(value) => setTab(tabParser.parse(value))}>
        <TabsList>
          <TabsTrigger value="channels">Channels</TabsTrigger>
          <TabsTrigger value="general">General and prompts</TabsTrigger>
          <TabsTrigger value="health">Health</TabsTrigger>
        </TabsList>
        <TabsContent value="channels">
          <ChannelTree spaceId={space.id} />
        </TabsContent>
        {/* Stays mounted, so that a look at the channels loses no edits. */}
        <TabsContent value="general" forceMount hidden={tab !== "general"}>
          <SettingsForm scope={{ spaceId: space.id }} />
        </TabsContent>
        <TabsContent value="health">
          <ChannelHealth spaceId={space.id} />
        </TabsContent>
      </Tabs>
    </>
  );
}

function SilenceNotice({ space }: { space: Space }) {
  if (!space.left && space.status === "accepted") return null;
  return (
    <Alert tone="warning" className="mb-4" title={`Nobody answers in ${space.name}`}>
      {space.left ? (
        `The bot has left this server. These settings apply again once it is invited back.${
          space.eraseAt
            ? ` Otherwise all of its data is erased on ${space.eraseAt.toLocaleDateString("en", { dateStyle: "long" })}.`
            : ""
        }`
      ) : (
        <>
          These settings apply once it is accepted under{" "}
          <Link href="/servers" className="link">
            Servers
          </Link>
          .
        </>
      )}
    </Alert>
  );
}
