import type { RouterOutputs } from "@/server/trpc/router.ts";

export type Pending = RouterOutputs["schedules"]["list"]["items"][number];
