import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";

/** The approvals of every server where this person is staff, since a request should not wait for them to switch. */
export function useApprovals(everyMs: number) {
  const { spaces } = useCurrentSpace();
  const enabled = spaces?.some(({ canModerate }) => canModerate) ?? false;
  return useQuery(useTRPC().approvals.list.queryOptions({}, { enabled, refetchInterval: everyMs }));
}
