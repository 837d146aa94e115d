import { useQuery, useQueryClient } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useTRPC, useTRPCClient } from "@/app/_api/trpc.tsx";
import { ChatView } from "@/app/_components/chat/chat-view.tsx";
import { defaultOf } from "@/app/_components/models/catalogue.ts";
import { QueryView } from "@/app/_components/query-view.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Card } from "@/app/_components/ui/card.tsx";
import { Skeleton } from "@/app/_components/ui/skeleton.tsx";
import { isTrial } from "@/server/models/trial/trial-model.ts";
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
  const catalogue = useQuery(trpc.models.list.queryOptions()).data;
  const provider = catalogue && defaultOf(catalogue)?.provider;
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
      {provider && isTrial(provider) && (
        <Alert tone="warning" title="This is the trial model, and its quality is low" className="mb-4">
          Expect odd replies, and a wait for the first word. The next model that you connect takes its place.
        </Alert>
      )}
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
