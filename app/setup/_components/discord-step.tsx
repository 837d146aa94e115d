import type { ReactNode } from "react";
import { BotProblem } from "@/app/_components/discord/bot-problem.tsx";
import { BotServers, useBotServers } from "@/app/_components/discord/bot-servers.tsx";
import { BotState } from "@/app/_components/discord/bot-state.tsx";
import { LatestExchange } from "@/app/_components/discord/latest-exchange.tsx";
import { PortalSteps } from "@/app/_components/discord/portal-steps.tsx";
import { TokenForm } from "@/app/_components/discord/token-form.tsx";
import { type Bot, useBot } from "@/app/_components/discord/use-bot.ts";
import { QueryView } from "@/app/_components/query-view.tsx";
import { StepMark } from "@/app/_components/step-mark.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { StepHeading } from "./step-heading.tsx";
import { hasAnswered } from "./steps.ts";

export function DiscordStep({ onDone }: { onDone: () => void }) {
  const query = useBot();
  const answered = query.data && hasAnswered(query.data);
  return (
    <>
      <StepHeading title="Bring it to Discord">
        Optional. Your personas speak there through a bot that you own.
      </StepHeading>
      <QueryView query={query}>{(bot) => <Tasks bot={bot} />}</QueryView>
      <div className="mt-4 flex justify-end">
        <Button variant={answered ? "primary" : "ghost"} onClick={onDone}>
          {answered ? "Finish" : "Skip for now"}
        </Button>
      </div>
    </>
  );
}

function Tasks({ bot }: { bot: Bot }) {
  const online = bot.state === "online";
  const { accepted, waiting } = useBotServers();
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
            <PortalSteps />
          )}
          <BotProblem bot={bot} />
          {(!bot.hasToken || bot.problem) && <TokenForm bot={bot} />}
        </Task>
        <Task number={2} title="Add it to your server" done={online && inServer} open={online}>
          {!inServer && waiting.length === 0 && (
            <p className="text-muted-foreground">
              Your server appears here as soon as the bot has joined it.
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
