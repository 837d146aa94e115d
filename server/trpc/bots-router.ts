import { botSchema, botTokenSchema } from "../platforms/bot-schemas.ts";
import { connectBot, disconnectBot, getBot, listPlatforms, reconnectBot } from "../platforms/manage-bot.ts";
import { procedure, router } from "./procedures.ts";

export const botsRouter = router({
  platforms: procedure.query(({ ctx }) => listPlatforms(ctx)),
  get: procedure.input(botSchema).query(({ ctx, input }) => getBot(ctx, input)),
  connect: procedure.input(botTokenSchema).mutation(({ ctx, input }) => connectBot(ctx, input, ctx.signal)),
  reconnect: procedure.input(botSchema).mutation(({ ctx, input }) => reconnectBot(ctx, input)),
  disconnect: procedure.input(botSchema).mutation(({ ctx, input }) => disconnectBot(ctx, input)),
});
