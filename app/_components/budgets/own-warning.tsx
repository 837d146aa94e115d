import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { useTRPC, useTRPCClient } from "@/app/_api/trpc.tsx";

/** Tells somebody who chats that they are past the warning level of their own allowance. */
export function OwnWarning({ spaceId, lastReplyId }: { spaceId: string; lastReplyId?: string }) {
  const client = useTRPCClient();
  const { data } = useQuery({
    queryKey: [...useTRPC().budgets.ownWarning.queryKey({ spaceId }), lastReplyId],
    queryFn: () => client.budgets.ownWarning.query({ spaceId }),
    placeholderData: keepPreviousData,
    // Its words count down to the reset.
    refetchInterval: ({ state }) => (state.data ? 60_000 : false),
  });
  if (!data) return null;
  return (
    <p role="status" className="mb-2 flex gap-1.5 px-1 text-warning text-xs">
      <TriangleAlert className="mt-px size-3.5 shrink-0" />
      {data}
    </p>
  );
}
