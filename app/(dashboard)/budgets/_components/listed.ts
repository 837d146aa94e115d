import type { RouterOutputs } from "@/app/_api/trpc.tsx";

export type Listed = RouterOutputs["budgets"]["list"];
export type ListedLimit = Listed["limits"][number];

/** A server, or with null the installation. */
export type Place = { id: string; name: string; isHome: boolean; platform: string | null } | null;
