import { LoaderCircle } from "lucide-react";
import { Badge } from "@/app/_components/ui/badge.tsx";
import type { RunState } from "@/server/runs/run-state.ts";
import { isRunning, RUN_STATES } from "./run-states.ts";

export function StateBadge({ state, undelivered }: { state: RunState; undelivered: boolean }) {
  if (state === "done" && undelivered) return <Badge tone="warning">Not delivered</Badge>;
  return (
    <Badge tone={RUN_STATES[state].tone}>
      {isRunning(state) && <LoaderCircle className="animate-spin" />}
      {RUN_STATES[state].label}
    </Badge>
  );
}
