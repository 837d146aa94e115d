import { z } from "zod";
import { buildContext, buildTurn } from "../context/index.ts";
import { personName } from "../conversations/web-chats.ts";
import { TroupeError } from "../errors.ts";
import { loadModelTarget } from "../models/catalogue/load-catalogue.ts";
import { personaSchema } from "../personas/persona-schema.ts";
import { findUsablePersona } from "../personas/usable-persona.ts";
import { contextInput, realWorld } from "../runs/context-input.ts";
import type { Caller } from "../services.ts";
import { requireScopeAdmin } from "../settings/edit-settings.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { resolveSettings } from "../settings/resolve-settings.ts";
import { layerSchema, scopeSchema } from "../settings/settings-schema.ts";
import { textUpTo } from "../text.ts";
import { describePrompt } from "./describe-prompt.ts";

const WITHOUT_A_MODEL = { contextWindow: 8192, maxOutputTokens: 2048, vision: false };

export const previewSchema = z.object({
  scope: scopeSchema,
  /** An unsaved persona, in place of the scope's. */
  persona: personaSchema.optional(),
  /** Unsaved settings, in place of the scope's own. */
  settings: layerSchema.optional(),
  message: textUpTo(32_000).default("Hello!"),
});

/** The prompt that a first message would get, built by the code that builds real ones. It changes nothing. */
export async function previewPrompt(caller: Caller, input: z.infer<typeof previewSchema>) {
  const { db, actor } = caller;
  requireScopeAdmin(actor, input.scope);
  const saved = await loadCascade(db, input.scope);
  const { values } = input.settings
    ? resolveSettings([...saved.layers.slice(0, -1), { name: "this form", values: input.settings }])
    : saved;

  const persona =
    input.persona ??
    (values.personaId && (await findUsablePersona(db, input.scope.spaceId, values.personaId)));
  if (!persona) throw new TroupeError("invalid", "Pick a persona to see its prompt.");
  const model = values.modelId ? await loadModelTarget(caller, values.modelId) : null;
  const world = realWorld();
  const author = { id: actor.personId, name: await personName(db, actor.personId), kind: "person" } as const;

  const context = buildContext(
    {
      ...contextInput({ ...saved, values }, persona, model ?? WITHOUT_A_MODEL, "web"),
      messages: [{ id: "preview", author, text: input.message, sentAt: world.now }],
    },
    world,
  );
  return { ...describePrompt(buildTurn(context), context), modelName: model?.modelId ?? null };
}
