import { RotateCw } from "lucide-react";
import { Alert } from "../../ui/alert.tsx";
import { Button } from "../../ui/button.tsx";
import { useChatAction } from "../actions/use-chat-action.ts";
import type { Chat } from "../chat.ts";

/** Those in a room whose reply failed while another's arrived. */
export function MissedTurns({ chat }: { chat: Chat }) {
  const action = useChatAction();
  return chat.room?.missed
    .filter(({ personaId }) => !chat.replies.some(({ persona }) => persona.id === personaId))
    .map(({ personaId, name, reason }) => (
      <Alert
        key={personaId}
        tone="danger"
        title={`${name} did not reply`}
        action={
          <Button
            size="sm"
            loading={action.isPending}
            onClick={() => action.run(({ letSpeak }) => letSpeak.mutate({ id: chat.id, personaId }))}
          >
            <RotateCw />
            Retry
          </Button>
        }
      >
        {reason}
      </Alert>
    ));
}
