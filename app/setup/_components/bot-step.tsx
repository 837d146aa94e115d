import { useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { BotProblem } from "@/app/_components/bots/bot-problem.tsx";
import { BotServers, useBotServers } from "@/app/_components/bots/bot-servers.tsx";
import { BotState } from "@/app/_components/bots/bot-state.tsx";
import { LatestExchange } from "@/app/_components/bots/latest-exchange.tsx";
import { TokenForm } from "@/app/_components/bots/token-form.tsx";
import { TokenSteps } from "@/app/_components/bots/token-steps.tsx";
import { type Bot, useBot } from "@/app/_components/bots/use-bot.ts";
import { QueryView } from "@/app/_components/query-view.tsx";
import { StepMark } from "@/app/_components/step-mark.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { StepHeading } from "./step-heading.tsx";
import { hasAnswered } from "./steps.ts";

export function BotStep({ onDone }: { onDone: () => void }) {
  const [platform, setPlatform] = useQueryState("platform", { defaultValue: "discord" });
  const platforms = useQuery(useTRPC().bots.platforms.queryOptions()).data ?? [];
  const query = useBot(platform);
  const answered = query.data && hasAnswered(query.data);
  return (
    <>
      <StepHeading title={`Bring it to ${query.data?.label ?? "your community"}`}>
        Optional. Your personas speak there through a bot that you own.
      </StepHeading>
      <QueryView query={query}>{(bot) => <Tasks key={platform} bot={bot} />}</QueryView>
      <div className="mt-4 flex flex-wrap justify-between gap-2">
        {platforms
          .filter((other) => other.platform !== platform)
          .map((other) => (
            <Button key={other.platform} variant="ghost" onClick={() => setPlatform(other.platform)}>
              Use {other.label}
            </Button>
          ))}
        <Button className="ml-auto" variant={answered ? "primary" : "ghost"} onClick={onDone}>
          {answered ? "Finish" : "Skip for now"}
        </Button>
      </div>
    </>
  );
}

function Tasks({ bot }: { bot: Bot }) {
  const online = bot.state === "online";
  const { accepted, waiting } = useBotServers(bot);
  const inServer = accepted.length > 0;
  return (
    <Card>
      <ol className="divide-y">
        <Task number={1} title="Create the bot" done={online} open>
          {bot.hasToken ? (
            <p className="flex flex-wrap items-center gap-x-3">
              <span className="wrap-anywhere font-medium">{bot.name}</span> <BotState bot={bot} />
            </p>
          ) : (
            <TokenSteps bot={bot} />
          )}
          <BotProblem bot={bot} />
          {(!bot.hasToken || bot.problem) && <TokenForm bot={bot} />}
        </Task>
        <Task
          number={2}
          title={`Add it to your ${bot.setup.spaceWord}`}
          done={online && inServer}
          open={online}
        >
          {!inServer && waiting.length === 0 && (
            <p className="text-muted-foreground">
              Your {bot.setup.spaceWord} appears here as soon as the bot has joined it.
            </p>
          )}
          <BotServers bot={bot} />
        </Task>
        <Task number={3} title="Say hello" done={hasAnswered(bot)} open={online && inServer}>
          <LatestExchange bot={bot} />
        </Task>
      </ol>
    </Card>
  );
}

interface TaskProps {
  number: number;
  title: string;
  done: boolean;
  open: boolean;
  children: ReactNode;
}

function Task({ number, title, done, open, children }: TaskProps) {
  return (
    <li className="p-4 sm:px-5">
      <div className="flex items-center gap-3">
        <StepMark number={number} done={done} />
        <h2 className={open ? "font-semibold" : "text-muted-foreground"}>{title}</h2>
      </div>
      {open && <div className="mt-3 space-y-4 sm:pl-9">{children}</div>}
    </li>
  );
}
