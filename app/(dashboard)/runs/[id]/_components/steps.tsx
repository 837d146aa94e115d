import { duration } from "@/app/_components/prompt/quantities.ts";
import { ToolCall } from "@/app/_components/prompt/tool-call.tsx";
import { Card, CardContent, CardHeader } from "@/app/_components/ui/card.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import type { Run } from "./run.ts";

export function Steps({ run: { steps, prompt } }: { run: Run }) {
  // Calls above the message that is being answered belong to earlier replies.
  const blocks = prompt?.blocks ?? [];
  const calls = blocks
    .slice(blocks.findIndex(({ isTrigger }) => isTrigger) + 1)
    .flatMap(({ toolCalls }) => toolCalls);
  return (
    <Card>
      <CardHeader title="Steps" />
      <CardContent className="space-y-3">
        <ol aria-label="Steps">
          {steps.map(({ seq, atMs, text, problem }) => (
            <li key={seq} className="group relative flex gap-3 pb-2.5 last:pb-0">
              <span className="absolute top-3 -bottom-2 left-[3.5px] w-px bg-border group-last:hidden" />
              <span
                className={cn(
                  "relative mt-1.5 size-2 shrink-0 rounded-full",
                  problem ? "bg-warning" : "bg-control",
                )}
              />
              <span className={cn("wrap-anywhere min-w-0 flex-1", problem && "text-warning")}>{text}</span>
              <span className="whitespace-nowrap text-muted-foreground text-xs tabular-nums leading-5">
                {duration(atMs)}
              </span>
            </li>
          ))}
        </ol>
        {calls.map((call) => (
          <ToolCall key={call.id} call={call} />
        ))}
      </CardContent>
    </Card>
  );
}
