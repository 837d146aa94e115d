import type { RouterOutputs } from "@/app/_api/trpc.tsx";

export type Chat = RouterOutputs["chat"]["get"];
export type ChatMessage = Chat["messages"][number];
