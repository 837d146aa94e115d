import { useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { DiscordButton } from "@/app/_components/discord-button.tsx";
import { Card, CardFooter, CardHeader } from "@/app/_components/ui/card.tsx";

/** For someone whose rights come from a platform: their role in each server, or why they have none. */
export function YourServers() {
  const {
    withheld = [],
    rightsFrom = [],
    platform,
  } = useQuery(useTRPC().accounts.me.queryOptions()).data ?? {};
  const { spaces = [] } = useCurrentSpace();
  const rows = [
    ...spaces.map(({ id, name, canAdminister, canModerate }) => ({
      id,
      name,
      state: canAdminister ? "You are an admin." : canModerate ? "You are a moderator." : "You are a member.",
    })),
    ...withheld.map(({ id, name, platform, closed }) => ({
      id,
      name,
      state: closed
        ? "Its web chat is closed to members. An admin can open it on the Staff page."
        : `The bot cannot ask ${platform} about your roles just now. Your access returns once it can.`,
    })),
  ];

  return (
    <Card>
      <CardHeader
        title="Your servers"
        description={
          rows.length > 0
            ? `Your rights follow your roles on ${rightsFrom.join(" and ")}.`
            : "You are in no server that has the bot and that the owner has accepted."
        }
      />
      <ul>
        {rows.map(({ id, name, state }) => (
          <li key={id} className="wrap-anywhere border-t px-4 py-3 sm:px-5">
            <p className="font-medium">{name}</p>
            <p className="text-muted-foreground">{state}</p>
          </li>
        ))}
      </ul>
      <CardFooter className="justify-between">
        <p className="text-muted-foreground">
          {platform
            ? "Joined a server, or got a new role?"
            : "Is one missing? Say something to the bot there. A new role counts within a few minutes."}
        </p>
        {platform && (
          <DiscordButton next="/" size="sm">
            <RefreshCw />
            Check with Discord
          </DiscordButton>
        )}
      </CardFooter>
    </Card>
  );
}
