import { z } from "zod";

export const botSchema = z.object({ platform: z.string().max(40) });

export const botTokenSchema = botSchema.extend({
  token: z.string().trim().min(1, "Paste the bot's token.").max(500, "That is too long to be a bot's token."),
});
export type BotTokenInput = z.infer<typeof botTokenSchema>;
