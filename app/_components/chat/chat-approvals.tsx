import { useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { ApprovalCard } from "../approvals/approval-card.tsx";
import { focusTranscript } from "./actions/use-chat-action.ts";

/** What a reply is waiting for. */
export function ChatApprovals({ chatId, runId }: { chatId: string; runId: string }) {
  const { data } = useQuery(useTRPC().approvals.list.queryOptions({ conversationId: chatId }, { gcTime: 0 }));
  return data?.waiting
    .filter((approval) => approval.runId === runId)
    .map((approval) => <ApprovalCard key={approval.id} approval={approval} onDecide={focusTranscript} />);
}
