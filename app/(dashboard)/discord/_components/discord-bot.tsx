"use client";

import Link from "next/link";
import { Advanced } from "@/app/_components/advanced.tsx";
import { Avatar } from "@/app/_components/avatar.tsx";
import { BotProblem } from "@/app/_components/discord/bot-problem.tsx";
import { BotServers } from "@/app/_components/discord/bot-servers.tsx";
import { BotState } from "@/app/_components/discord/bot-state.tsx";
import { LatestExchange } from "@/app/_components/discord/latest-exchange.tsx";
import { PortalSteps } from "@/app/_components/discord/portal-steps.tsx";
import { TokenForm } from "@/app/_components/discord/token-form.tsx";
import { type Bot, useBot } from "@/app/_components/discord/use-bot.ts";
import { PageHeader } from "@/app/_components/page-header.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { DisconnectButton } from "./disconnect-button.tsx";

export function DiscordBot() {
  return (
    <>
      <PageHeader title="Discord" description="Your personas speak on Discord through a bot that you own." />
      <QueryView query={useBot()}>
        {(bot) => (bot.hasToken ? <Connected bot={bot} /> : <Unconnected bot={bot} />)}
      </QueryView>
    </>
  );
}

function Unconnected({ bot }: { bot: Bot }) {
  return (
    <Card>
      <CardHeader title="Create your bot" description="It is free, and needs no public address." />
      <CardContent className="space-y-5">
        <PortalSteps />
        <TokenForm bot={bot} />
      </CardContent>
    </Card>
  );
}

function Connected({ bot }: { bot: Bot }) {
  const name = bot.name ?? "Your bot";
  return (
    <div className="space-y-4">
      <Card className="space-y-4 p-4 sm:p-5">
        <div className="flex items-center gap-3">
          <Avatar name={name} size="lg" />
          <div className="min-w-0 flex-1">
            <h2 className="truncate font-semibold text-base">{name}</h2>
            <BotState bot={bot} />
          </div>
          {!bot.lockedBy && <DisconnectButton name={name} />}
        </div>
        <BotProblem bot={bot} />
        <TokenForm bot={bot} />
        <Advanced label="Where to get a token">
          <PortalSteps />
        </Advanced>
      </Card>
      {bot.inviteUrl && (
        <Card>
          <CardHeader
            title="Servers"
            description="You need Manage Server wherever you add the bot."
            action={
              <Button asChild size="sm" variant="ghost">
                <Link href="/servers">Manage</Link>
              </Button>
            }
          />
          <CardContent>
            <BotServers bot={bot} />
          </CardContent>
        </Card>
      )}
      <Card>
        <CardHeader title="Latest exchange" />
        <CardContent>
          <LatestExchange bot={bot} />
        </CardContent>
      </Card>
    </div>
  );
}
