"use client";

import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { inSpace } from "@/app/_api/use-current-space.ts";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { placeLabel } from "./channels/place.ts";
import { SettingsForm } from "./form/settings-form.tsx";

const REACH = {
  category: "These settings also reach every channel in this category.",
  channel: "These settings also reach this channel’s threads.",
  forum: "These settings reach every post in this forum.",
  thread: "These settings apply to this thread alone.",
};

interface ChannelSettingsProps {
  space: { id: string; name: string; isHome: boolean };
  channelId: string;
}

export function ChannelSettings({ space, channelId }: ChannelSettingsProps) {
  const scope = { spaceId: space.id, channelId };
  const place = useQuery(useTRPC().settings.get.queryOptions(scope)).data?.channel;
  return (
    <>
      <PageHeader
        title={place ? placeLabel(place) : "Channel"}
        description={place && REACH[place.kind]}
        back={{ href: inSpace("/settings", space), label: `Channels of ${space.name}` }}
      />
      <SettingsForm scope={scope} />
    </>
  );
}
