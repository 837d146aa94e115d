import { useQuery, useQueryClient } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useTRPC, useTRPCClient } from "@/app/_api/trpc.tsx";
import { ChatView } from "@/app/_components/chat/chat-view.tsx";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { StepHeading } from "./step-heading.tsx";

export function ReplyStep({
  hasReplied,
  onBack,
  onDone,
}: {
  hasReplied: boolean;
  onBack: () => void;
  onDone: () => void;
}) {
  const trpc = useTRPC();
  const { chat } = useTRPCClient();
  const queryClient = useQueryClient();
  // A query, so that the chat is found or made once, however often this renders.
  const firstChat = useQuery({
    queryKey: ["first-chat"],
    queryFn: async () => (await chat.list.query())[0] ?? chat.create.mutate(),
    staleTime: "static",
    gcTime: 0,
  });

  return (
    <>
      <StepHeading title="Get a first reply">Say something, and your model answers in character.</StepHeading>
      <QueryView query={firstChat} loading={<Skeleton className="h-96" />}>
        {({ id }) => (
          <Card className="flex h-[clamp(22rem,100dvh-20rem,34rem)] flex-col overflow-hidden">
            <ChatView
              chatId={id}
              onReply={() => void queryClient.invalidateQueries(trpc.overview.queryFilter())}
            />
          </Card>
        )}
      </QueryView>
      <div className="mt-4 flex justify-between gap-2">
        <Button variant="ghost" onClick={onBack}>
          <ArrowLeft />
          Change the model
        </Button>
        <Button variant={hasReplied ? "primary" : "ghost"} onClick={onDone}>
          {hasReplied ? "Continue" : "Skip this"}
        </Button>
      </div>
    </>
  );
}
