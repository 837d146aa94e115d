import type { RouterOutputs } from "@/app/_api/trpc.tsx";

export type ListedTool = RouterOutputs["tools"]["list"][number];
