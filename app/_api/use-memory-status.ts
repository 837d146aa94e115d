import { skipToken, useQuery } from "@tanstack/react-query";
import { useTRPC } from "./trpc.tsx";
import { useCurrentSpace } from "./use-current-space.ts";

export function useMemoryStatus() {
  const { space } = useCurrentSpace();
  const input = space?.canModerate ? { spaceId: space.id } : skipToken;
  return useQuery(useTRPC().memories.status.queryOptions(input, { refetchInterval: 30_000 })).data;
}
