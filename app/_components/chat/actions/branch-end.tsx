import { GitBranch } from "lucide-react";
import { Button } from "../../ui/button.tsx";
import type { Chat } from "../chat.ts";
import { focusTranscript, useChatAction } from "./use-chat-action.ts";

/** Where a branch was cut short: the ways on, and the way back. */
export function BranchEnd({ chat, laterId }: { chat: Chat; laterId: string }) {
  const action = useChatAction();
  const { id } = chat;
  const button = (label: string, act: Parameters<typeof action.run>[0]) => (
    <Button
      size="sm"
      disabled={action.isPending}
      onClick={() => {
        focusTranscript();
        action.run(act);
      }}
    >
      {label}
    </Button>
  );
  const last = chat.messages.at(-1);
  return (
    <div className="flex flex-col items-center gap-2 rounded-lg border border-dashed p-3 text-center">
      <p className="text-balance text-muted-foreground text-xs">
        <GitBranch className="mr-1.5 inline size-3.5" />
        What you say next begins a new branch. The messages that followed are kept.
      </p>
      <div className="flex flex-wrap justify-center gap-2">
        {last?.role === "user" &&
          last.canEdit &&
          !chat.unanswered &&
          button("Ask for a new reply", (chat) => chat.retry.mutate({ id }))}
        {button("Bring back what followed", (chat) => chat.pickBranch.mutate({ id, messageId: laterId }))}
      </div>
    </div>
  );
}
