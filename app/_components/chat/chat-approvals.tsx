import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { ApprovalCard } from "../approvals/approval-card.tsx";

/** What the reply is waiting for. */
export function ChatApprovals({ chatId }: { chatId: string }) {
  const { data } = useQuery(
    useTRPC().approvals.list.queryOptions({ conversationId: chatId }, { refetchInterval: 3000, gcTime: 0 }),
  );
  return data?.waiting.map((approval) => <ApprovalCard key={approval.id} approval={approval} />);
}
