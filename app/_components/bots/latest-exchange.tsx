import Link from "next/link";
import { RelativeTime } from "@/app/_components/relative-time.tsx";
import { StatusDot } from "@/app/_components/status-dot.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import type { Bot } from "./use-bot.ts";

export function LatestExchange({ bot: { latest, name, state, label, setup } }: { bot: Bot }) {
  if (!latest) {
    return (
      <p role="status" className="text-muted-foreground">
        <StatusDot tone={state === "online" ? "info" : "neutral"} pulse={state === "online"}>
          {state === "online"
            ? `Listening. Mention @${name} in a ${setup.spaceWord}, and it shows up here.`
            : "Nobody has written to the bot yet."}
        </StatusDot>
      </p>
    );
  }

  const { tone, title, problem } = outcomeOf(latest, label);
  return (
    <Alert
      tone={tone}
      title={title}
      action={
        <Button asChild size="sm">
          <Link href={`/runs/${latest.runId}`}>Inspect</Link>
        </Button>
      }
    >
      {latest.authorName} wrote in {latest.channelName ? `#${latest.channelName}` : "a direct message"} ·{" "}
      <RelativeTime date={latest.at} />
      {problem && <p>{problem}</p>}
    </Alert>
  );
}

function outcomeOf({ state, delivery, reason, deliveryProblem }: NonNullable<Bot["latest"]>, label: string) {
  const outcome = (
    tone: "danger" | "neutral" | "success" | "info",
    title: string,
    problem?: string | null,
  ) => ({ tone, title, problem });
  if (state === "failed") return outcome("danger", "The reply failed", reason);
  if (state === "cancelled") return outcome("neutral", "The reply was stopped", reason);
  if (delivery === "failed") return outcome("danger", `${label} did not take the reply`, deliveryProblem);
  if (delivery === "delivered") return outcome("success", "The reply was delivered");
  return outcome("info", "A reply is on its way", deliveryProblem);
}
