import { useQuery } from "@tanstack/react-query";
import { type RouterOutputs, useTRPC } from "@/app/_api/trpc.tsx";

export type Bot = RouterOutputs["bots"]["get"];

/** Discord's page also sets up signing in with it. */
export const pageOfBot = (platform: string) => (platform === "discord" ? "/discord" : `/bots/${platform}`);

/** The owner watches these pages while doing things on the platform. */
export const LIVE_MS = 2000;

export const useBot = (platform: string) =>
  useQuery(useTRPC().bots.get.queryOptions({ platform }, { refetchInterval: LIVE_MS }));
