import type { RouterOutputs } from "@/app/_api/trpc.tsx";

export type Listed = RouterOutputs["documents"]["list"][number];

export const isUnderWay = ({ stage }: Listed) => stage !== "ready" && stage !== "failed";
