import type { RouterOutputs } from "@/app/_api/trpc.tsx";

export const STEPS = ["owner", "model", "reply", "cap", "discord", "done"] as const;
export type Step = (typeof STEPS)[number];

export const hasAnswered = ({ latest }: RouterOutputs["bots"]["get"]) =>
  latest?.state === "done" && latest.delivery === "delivered";

/** Read from the installation itself, so a reload, another browser and variables all agree. */
export function finishedSteps({
  model,
  hasReplied,
  hasDailyCap,
  bots,
}: RouterOutputs["overview"]): Record<Step, boolean> {
  return {
    owner: true,
    model: model !== null,
    reply: hasReplied,
    cap: hasDailyCap,
    discord: bots.some(hasAnswered),
    done: false,
  };
}
