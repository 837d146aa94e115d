import type { RouterOutputs } from "@/server/trpc/router.ts";

export type Entry = RouterOutputs["conditioning"]["list"][number];

export const KINDS = [
  { value: "reward", label: "Do more of this" },
  { value: "punish", label: "Do less of this" },
] as const;
