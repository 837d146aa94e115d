import type { ChatMessage } from "../chat.ts";
import type { OnSwitch } from "../history/use-scroll.ts";
import { type ChatAction, focusTranscript } from "./use-chat-action.ts";

export type Versions = ReturnType<typeof versionsOf>;

interface Place {
  chatId: string;
  message: ChatMessage;
  busy: boolean;
  onSwitch: OnSwitch;
}

/** The messages that can stand in one place: greetings, edits, or a reply's swipes. */
export function versionsOf({ chatId, message, busy, onSwitch }: Place, action: ChatAction) {
  const { id, siblingIds, canRegenerate } = message;
  const index = siblingIds.indexOf(id);
  const waiting = busy || action.isPending;
  const nextIsNew = canRegenerate && index === siblingIds.length - 1;

  function regenerate() {
    if (waiting) return;
    focusTranscript();
    action.run((chat) => chat.regenerate.mutate({ id: chatId, messageId: id }));
  }

  return {
    index,
    count: siblingIds.length,
    waiting,
    nextIsNew,
    regenerate,
    /** Past a reply's last version lies a new one. Otherwise they go round. */
    step(by: 1 | -1) {
      if (by === 1 && nextIsNew) return regenerate();
      const messageId = siblingIds.at((index + by) % siblingIds.length);
      if (!messageId || messageId === id || waiting) return;
      const onError = onSwitch(message, messageId);
      action.run((chat) => chat.pickBranch.mutate({ id: chatId, messageId }), { onError });
    },
  };
}
