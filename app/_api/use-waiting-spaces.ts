"use client";

import { useQuery } from "@tanstack/react-query";
import { type RouterOutputs, useTRPC } from "./trpc.tsx";

export type Space = RouterOutputs["spaces"]["list"][number];

export const isWaiting = (space: Space) => space.status === "pending" && !space.left;

/** Servers that wait for the owner's decision. They arrive from outside, so the list is asked for again and again. */
export function useWaitingSpaces(everyMs = 15_000) {
  const { data } = useQuery(useTRPC().spaces.list.queryOptions(undefined, { refetchInterval: everyMs }));
  return data?.filter(isWaiting) ?? [];
}
