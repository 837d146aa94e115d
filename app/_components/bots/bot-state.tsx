import { StatusDot } from "@/app/_components/status-dot.tsx";
import type { Bot } from "./use-bot.ts";

const STATES = {
  off: { tone: "neutral", words: "Not connected" },
  connecting: { tone: "warning", words: "Connecting…" },
  online: { tone: "success", words: "Online" },
  failed: { tone: "danger", words: "Offline" },
} as const;

export function BotState({ bot }: { bot: Bot }) {
  const online = bot.shards.filter(({ state }) => state === "online").length;
  const { tone, words } =
    online > 0 && online < bot.shards.length
      ? { tone: "warning" as const, words: `${online} of ${bot.shards.length} shards online` }
      : STATES[bot.state];
  return (
    <span role="status">
      <StatusDot tone={tone} pulse={bot.state === "connecting"}>
        {words}
      </StatusDot>
    </span>
  );
}
