import { z } from "zod";
import { WEB } from "../conversations/conversation.ts";
import { TroupeError } from "../errors.ts";
import { storable } from "../text.ts";
import type { Listing } from "../tools/listing.ts";
import type { Tool } from "../tools/tool.ts";
import { addReminder } from "./add-reminder.ts";
import { LEAST_MINUTES, REMINDER_LENGTH } from "./schedule-schema.ts";
import { describeCron, describeMoment, firstTime, readMoment, requireAhead } from "./times.ts";

const reminderTool: Tool<{ text: string; at: string; cron?: string | null }> = {
  name: "schedule_message",
  description: "Sends a reminder here later, when the person asks for one.",
  input: z.object({
    text: z.string().describe("What you will say then."),
    at: z.string().describe("ISO 8601, in their local time."),
    cron: z.string().nullish().describe("To repeat: 5 fields."),
  }),
  sideEffects: true,
  async run(input, { services, setting }) {
    const { run, conversation, cascade, personTimeZone } = setting;
    if (!run.personId)
      throw new TroupeError("forbidden", "A reminder is set only for a person who asks for one.");
    const text = storable(input.text).trim();
    if (!text || text.length > REMINDER_LENGTH)
      throw new TroupeError("invalid", `The text must have 1 to ${REMINDER_LENGTH} characters.`);

    const timeZone = personTimeZone ?? cascade.values.timeZone;
    const cron = input.cron?.trim() || null;
    const now = new Date();
    const at = readMoment(input.at, timeZone);
    const repeat = cron && firstTime(cron, timeZone, now, LEAST_MINUTES.reminder);
    const nextAt = repeat && at < now ? repeat : requireAhead(at, timeZone, now);
    // On a platform nothing is posted from the system lane.
    const conversationId = (conversation.platform !== WEB && conversation.laneOf) || conversation.id;
    const reminder = { conversationId, personId: run.personId, text, cron, timeZone, nextAt };
    await addReminder(services, run, reminder, cascade.values.remindersPerPerson);

    return [
      `It is set for ${describeMoment(nextAt, timeZone)}.`,
      cron && `Then it repeats: ${describeCron(cron)}.`,
      "They can cancel it with /reminders.",
      !personTimeZone && "That is the server's time zone. They can set their own with /timezone.",
    ]
      .filter(Boolean)
      .join(" ");
  },
};

export const REMINDER: Listing = {
  tool: reminderTool,
  label: "Set a reminder",
  help: "Sends a message later, once or again and again, to the person who asked for it.",
  risk: "low",
  policy: "allow",
  offered: ({ settings }) => settings.remindersPerPerson > 0,
  needs: "It needs “Reminders for each person” in Settings to be above 0.",
};
