import { useQuery } from "@tanstack/react-query";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";

export type Bot = RouterOutputs["bots"]["get"];

export const DISCORD = { platform: "discord" };

/** The owner watches these pages while doing things in Discord. */
export const LIVE_MS = 2000;

export const useBot = () => useQuery(useTRPC().bots.get.queryOptions(DISCORD, { refetchInterval: LIVE_MS }));
