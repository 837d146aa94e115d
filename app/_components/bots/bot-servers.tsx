import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { isWaiting } from "@/app/_api/use-waiting-spaces.ts";
import { Avatar } from "@/app/_components/avatar.tsx";
import { InviteLink } from "./invite-link.tsx";
import { type Bot, LIVE_MS } from "./use-bot.ts";
import { WaitingServers } from "./waiting-servers.tsx";

const MOST_SHOWN = 8;

export function useBotServers(bot: Bot) {
  const { data = [] } = useQuery(useTRPC().spaces.list.queryOptions(undefined, { refetchInterval: LIVE_MS }));
  const present = data.filter(({ platform, left }) => platform === bot.platform && !left);
  return {
    accepted: present.filter(({ status }) => status === "accepted"),
    waiting: present.filter(isWaiting),
  };
}

/** Where the bot is, where it waits, and the way into one more server. */
export function BotServers({ bot }: { bot: Bot }) {
  const { accepted, waiting } = useBotServers(bot);
  return (
    <div className="space-y-3">
      <WaitingServers spaces={waiting} />
      {accepted.length > 0 && (
        <ul aria-label="Accepted servers" className="flex flex-wrap items-center gap-2">
          {accepted.slice(0, MOST_SHOWN).map(({ id, name }) => (
            <li key={id} className="flex min-w-0 items-center gap-2 rounded-lg border py-1 pr-2.5 pl-1">
              <Avatar name={name} shape="square" size="sm" />
              <span className="truncate">{name}</span>
            </li>
          ))}
          {accepted.length > MOST_SHOWN && (
            <li className="text-muted-foreground">and {accepted.length - MOST_SHOWN} more</li>
          )}
        </ul>
      )}
      {bot.inviteUrl && (
        <InviteLink
          url={bot.inviteUrl}
          spaceWord={bot.setup.spaceWord}
          primary={accepted.length + waiting.length === 0}
        />
      )}
    </div>
  );
}
