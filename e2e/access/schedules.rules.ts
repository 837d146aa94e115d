import { schedules } from "../../db/schema/index.ts";
import type { Rules } from "./rule.ts";

export const rules: Rules = async ({ t, spaceId, personaId, chatId }) => {
  const { id: channelId } = (await t.api.spaces.channels.query({ spaceId })).find(
    ({ name }) => name === "general",
  );
  const message = { spaceId, personaId, text: "Doors open.", delayMs: 86_400_000 };
  const prompt = { channelId, personaId, text: "Greet them.", cron: "0 9 29 2 *", timeZone: "UTC" };
  const waiting = async () => ({
    spaceId,
    id: (await t.api.schedules.addMessage.mutate({ ...message, channelId })).id,
  });
  return {
    "schedules.list": ["admin", { spaceId }],
    "schedules.ownChats": ["admin", { spaceId }],
    "schedules.addMessage": ["admin", { ...message, channelId }],
    "schedules.addMessage, in a private chat": ["owner", { ...message, conversationId: chatId }],
    "schedules.savePrompt": ["admin", { spaceId, prompt }],
    "schedules.cancel": ["admin", waiting],
    "schedules.restore": [
      "admin",
      async () => {
        const one = await waiting();
        await t.api.schedules.cancel.mutate(one);
        return one;
      },
    ],
    "reminders.list": ["self"],
    "reminders.cancel": [
      "owner",
      async () => {
        const personId = t.troupe().services.home.ownerId;
        const reminder = {
          kind: "reminder",
          conversationId: chatId,
          personaId,
          personId,
          text: "Tea",
          timeZone: "UTC",
        } as const;
        const [{ id }] = await t.db
          .insert(schedules)
          .values({ ...reminder, nextAt: new Date("2099-01-01") })
          .returning();
        return { id };
      },
    ],
    "reminders.timeZone": ["self"],
    "reminders.setTimeZone": ["self", { timeZone: null }],
  };
};
