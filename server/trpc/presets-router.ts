import { countPromptTokens, promptTextsSchema } from "../presets/count-prompt-tokens.ts";
import {
  createPreset,
  deletePreset,
  duplicatePreset,
  restorePreset,
  updatePreset,
} from "../presets/edit-presets.ts";
import { namedPresetSchema, presetNameSchema } from "../presets/named-preset-schema.ts";
import { getPreset, listPresets } from "../presets/read-presets.ts";
import { trialSchema, tryScript } from "../presets/try-script.ts";
import { byId, bySpace, byVersion, procedure, router } from "./procedures.ts";

export const presetsRouter = router({
  list: procedure.input(bySpace).query(({ ctx, input }) => listPresets(ctx, input)),
  get: procedure.input(byId).query(({ ctx, input }) => getPreset(ctx, input)),
  countTokens: procedure.input(promptTextsSchema).query(({ ctx, input }) => countPromptTokens(ctx, input)),
  tryScript: procedure.input(trialSchema).query(({ ctx, input }) => tryScript(ctx, input)),
  create: procedure
    .input(bySpace.extend({ name: presetNameSchema }))
    .mutation(({ ctx, input }) => createPreset(ctx, input)),
  update: procedure
    .input(byVersion.extend(namedPresetSchema.shape))
    .mutation(({ ctx, input }) => updatePreset(ctx, input)),
  duplicate: procedure.input(byId).mutation(({ ctx, input }) => duplicatePreset(ctx, input)),
  delete: procedure.input(byId).mutation(({ ctx, input }) => deletePreset(ctx, input)),
  restore: procedure.input(byId).mutation(({ ctx, input }) => restorePreset(ctx, input)),
});
