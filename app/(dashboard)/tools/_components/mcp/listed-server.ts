import type { RouterOutputs } from "@/app/_api/trpc.tsx";

export type ListedServer = RouterOutputs["mcp"]["list"][number];
