import type { Conversation, Message } from "./conversation.ts";

/** Neither hidden, deleted, nor from before the history was started afresh. */
export const modelSees = ({ resetAt }: Conversation, { hidden, deletedAt, sentAt }: Message) =>
  !hidden && !deletedAt && !(resetAt && sentAt <= resetAt);

export const canEdit = (chat: Conversation, message: Message) =>
  message.authorKind !== "system" && modelSees(chat, message);

/** A greeting or a reminder answers nothing. A reply that was deleted may be asked for again. */
export const canRegenerate = (chat: Conversation, message: Message) =>
  message.authorKind === "persona" &&
  message.parentId !== null &&
  message.extras.greeting === undefined &&
  !message.extras.scheduled &&
  modelSees(chat, { ...message, deletedAt: null });
