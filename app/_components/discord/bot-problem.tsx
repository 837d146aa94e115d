import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import type { Bot } from "./use-bot.ts";

export function BotProblem({ bot }: { bot: Bot }) {
  const retry = useMutation(
    useTRPC().bots.reconnect.mutationOptions({ onError: (error) => toast.error(error.message) }),
  );
  if (!bot.problem) return null;
  return (
    <Alert
      tone="danger"
      title={`The ${bot.label} bot cannot connect`}
      action={
        <Button size="sm" loading={retry.isPending} onClick={() => retry.mutate({ platform: bot.platform })}>
          Try again
        </Button>
      }
    >
      {bot.problem}
      {bot.lockedBy && ` The token comes from ${bot.lockedBy}.`}
    </Alert>
  );
}
