import type { Tone } from "@/app/_components/ui/tone.ts";
import type { RunState } from "@/server/runs/run-state.ts";

export type ShownState = RunState | "undelivered";

export const RUN_STATES: Record<ShownState, { label: string; tone: Tone }> = {
  accepted: { label: "Waiting", tone: "info" },
  in_progress: { label: "Writing", tone: "info" },
  pending_approval: { label: "Needs approval", tone: "warning" },
  done: { label: "Done", tone: "success" },
  undelivered: { label: "Not delivered", tone: "warning" },
  failed: { label: "Failed", tone: "danger" },
  cancelled: { label: "Stopped", tone: "neutral" },
};

export const isRunning = (state: RunState) =>
  state === "accepted" || state === "in_progress" || state === "pending_approval";
