import { LoaderCircle } from "lucide-react";
import { Badge } from "@/app/_components/ui/badge.tsx";
import type { RunState } from "@/server/runs/run-state.ts";
import { isRunning, RUN_STATES } from "./run-states.ts";

export function StateBadge({ state, undelivered }: { state: RunState; undelivered: boolean }) {
  const { label, tone } = RUN_STATES[state === "done" && undelivered ? "undelivered" : state];
  return (
    <Badge tone={tone}>
      {isRunning(state) && <LoaderCircle className="animate-spin" />}
      {label}
    </Badge>
  );
}
