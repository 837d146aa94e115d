import { z } from "zod";
import { scheduleErasure } from "../privacy/erase-left-spaces.ts";
import { getSettings, updateSettings } from "../settings/edit-settings.ts";
import { scopeSchema, updateSettingsSchema } from "../settings/settings-schema.ts";
import { channelHealth } from "../spaces/channel-health.ts";
import { decideSpace } from "../spaces/decide-space.ts";
import { listChannels, listSpaces } from "../spaces/list-spaces.ts";
import { listThoughtChannels } from "../structure/thought-channels.ts";
import { bySpace, procedure, router } from "./procedures.ts";

export const spacesRouter = router({
  list: procedure.query(({ ctx }) => listSpaces(ctx)),
  channels: procedure.input(bySpace).query(({ ctx, input }) => listChannels(ctx, input)),
  health: procedure.input(bySpace).query(({ ctx, input }) => channelHealth(ctx, input, ctx.signal)),
  decide: procedure
    .input(bySpace.extend({ status: z.enum(["pending", "accepted", "declined"]) }))
    .mutation(({ ctx, input }) => decideSpace(ctx, input)),
  erase: procedure.input(bySpace).mutation(({ ctx, input }) => scheduleErasure(ctx, input)),
});

export const settingsRouter = router({
  get: procedure.input(scopeSchema).query(({ ctx, input }) => getSettings(ctx, input)),
  thoughtChannels: procedure
    .input(z.object({ spaceId: z.uuid() }))
    .query(({ ctx, input }) => listThoughtChannels(ctx, input)),
  update: procedure.input(updateSettingsSchema).mutation(({ ctx, input }) => updateSettings(ctx, input)),
});
