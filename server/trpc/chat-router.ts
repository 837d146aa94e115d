import { z } from "zod";
import { answerInChat, chatCommandSchema } from "../commands/answer-in-chat.ts";
import { renameChatSchema } from "../conversations/chat-schema.ts";
import { laneSchema } from "../conversations/lane-schema.ts";
import { pinMessage } from "../conversations/pin-message.ts";
import { getChat, getEarlierMessages } from "../conversations/read-chat.ts";
import { readSteps } from "../conversations/read-steps.ts";
import { locateMessage, readStretch } from "../conversations/read-stretch.ts";
import { stretchSchema } from "../conversations/stretch-schema.ts";
import { deleteChat, listChats, renameChat, restoreChat, stopChat } from "../conversations/web-chats.ts";
import { listRecallable, recallableSchema } from "../memory/recall/list-recallable.ts";
import { retryChat } from "../runs/admit-web-message.ts";
import { chatTreeProcedures } from "./chat-tree-procedures.ts";
import { byId, bySpace, procedure, router } from "./procedures.ts";

const byLane = byId.extend({ lane: laneSchema.optional() });

export const chatRouter = router({
  ...chatTreeProcedures,
  list: procedure.input(bySpace.partial().default({})).query(({ ctx, input }) => listChats(ctx, input)),
  get: procedure.input(byLane).query(({ ctx, input }) => getChat(ctx, input)),
  earlier: procedure
    .input(byLane.extend({ cursor: z.uuid() }))
    .query(({ ctx, input }) => getEarlierMessages(ctx, input)),
  stretch: procedure.input(stretchSchema).query(({ ctx, input }) => readStretch(ctx, input)),
  locate: procedure
    .input(byId.extend({ messageId: z.uuid() }))
    .query(({ ctx, input }) => locateMessage(ctx, input)),
  steps: procedure.input(byId.extend({ runId: z.uuid() })).query(({ ctx, input }) => readSteps(ctx, input)),
  recallable: procedure.input(recallableSchema).query(({ ctx, input }) => listRecallable(ctx, input)),
  rename: procedure.input(renameChatSchema).mutation(({ ctx, input }) => renameChat(ctx, input)),
  pin: procedure
    .input(byId.extend({ messageId: z.uuid(), pinned: z.boolean() }))
    .mutation(({ ctx, input }) => pinMessage(ctx, input)),
  command: procedure.input(chatCommandSchema).mutation(({ ctx, input }) => answerInChat(ctx, input)),
  stop: procedure.input(byId).mutation(({ ctx, input }) => stopChat(ctx, input)),
  retry: procedure.input(byId).mutation(({ ctx, input }) => retryChat(ctx, input)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => deleteChat(ctx, input)),
  restore: procedure.input(byId).mutation(({ ctx, input }) => restoreChat(ctx, input)),
});
