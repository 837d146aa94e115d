import type { RouterOutputs } from "@/app/_api/trpc.tsx";

export type Run = RouterOutputs["runs"]["inspect"];
export type SentPrompt = NonNullable<Run["prompt"]>;
