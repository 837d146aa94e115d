import { z } from "zod";
import { savePrompt, scheduleOneOff } from "../schedules/edit-schedules.ts";
import { listOwnChats } from "../schedules/own-chats.ts";
import { cancelOwnReminders, listOwnReminders } from "../schedules/own-reminders.ts";
import { getOwnTimeZone, setOwnTimeZone } from "../schedules/own-time-zone.ts";
import { listPending, setCancelled } from "../schedules/pending.ts";
import { oneOffSchema, ownTimeZoneSchema, promptSchema } from "../schedules/schedule-schema.ts";
import { byId, bySpace, procedure, router } from "./procedures.ts";

const oneOfThem = bySpace.extend(byId.shape);

export const schedulesRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listPending(ctx, input)),
  ownChats: procedure.input(bySpace).query(({ ctx, input }) => listOwnChats(ctx, input)),
  addMessage: procedure.input(oneOffSchema).mutation(({ ctx, input }) => scheduleOneOff(ctx, input)),
  savePrompt: procedure
    .input(bySpace.extend({ id: z.uuid().optional(), prompt: promptSchema }))
    .mutation(({ ctx, input }) => savePrompt(ctx, input)),
  cancel: procedure.input(oneOfThem).mutation(({ ctx, input }) => setCancelled(ctx, input, true)),
  restore: procedure.input(oneOfThem).mutation(({ ctx, input }) => setCancelled(ctx, input, false)),
});

/** The caller's own. */
export const remindersRouter = router({
  list: procedure.query(({ ctx }) => listOwnReminders(ctx)),
  cancel: procedure.input(byId).mutation(({ ctx, input }) => cancelOwnReminders(ctx, { ids: [input.id] })),
  timeZone: procedure.query(({ ctx }) => getOwnTimeZone(ctx)),
  setTimeZone: procedure.input(ownTimeZoneSchema).mutation(({ ctx, input }) => setOwnTimeZone(ctx, input)),
});
