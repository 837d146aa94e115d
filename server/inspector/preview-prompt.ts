import { eq } from "drizzle-orm";
import { z } from "zod";
import { people } from "../../db/schema/index.ts";
import { buildContext, buildTurn, type ContextInput } from "../context/index.ts";
import { presetSchema } from "../context/preset/preset-schema.ts";
import { WEB } from "../conversations/conversation.ts";
import { withProfile } from "../conversations/with-profile.ts";
import { found, TroupeError } from "../errors.ts";
import { loadExpressions } from "../expressions/load-expressions.ts";
import { findRequested } from "../models/routing/load-route.ts";
import { personaSchema } from "../personas/persona-schema.ts";
import { findUsablePersona } from "../personas/usable-persona.ts";
import { contextInput, realWorld } from "../runs/context-input.ts";
import { getOwnTimeZone } from "../schedules/own-time-zone.ts";
import type { Caller } from "../services.ts";
import { requireScopeAdmin } from "../settings/edit-settings.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { resolveSettings } from "../settings/resolve-settings.ts";
import { layerSchema, scopeSchema } from "../settings/settings-schema.ts";
import { characterBrief } from "../stories/story-prompts.ts";
import { levelIn } from "../stories/storyline-schema.ts";
import { changesFace } from "../structure/fields-of.ts";
import { textUpTo } from "../text.ts";
import { definitionOf } from "../tools/call-tool.ts";
import { offeredTools } from "../tools/offered-tools.ts";
import { describePrompt } from "./describe-prompt.ts";

const WITHOUT_A_MODEL = { contextWindow: 8192, maxOutputTokens: 2048, vision: false };

export const previewSchema = z.object({
  scope: scopeSchema,
  /** An unsaved persona, in place of the scope's. */
  persona: personaSchema.optional(),
  /** Unsaved settings, in place of the scope's own. */
  settings: layerSchema.optional(),
  /** The stored persona that `persona` edits, or without that, the one to show. */
  personaId: z.uuid().optional(),
  /** An unsaved preset, in place of the active one. */
  preset: presetSchema.optional(),
  /** Of the persona's story, if it has one. */
  level: z.int().min(1).optional(),
  message: textUpTo(32_000).default("Hello!"),
});

/** The prompt that a first message would get, built by the code that builds real ones. It changes nothing. */
export async function previewPrompt(
  caller: Caller,
  input: z.infer<typeof previewSchema>,
  overrides: Partial<ContextInput> = {},
) {
  const { db, actor } = caller;
  requireScopeAdmin(actor, input.scope);
  const saved = await loadCascade(db, input.scope);
  const own = saved.layers.at(-1);
  const layers =
    own && input.settings ? saved.layers.with(-1, { ...own, values: input.settings }) : saved.layers;
  const cascade = { ...saved, layers, ...resolveSettings(layers) };
  const { values } = cascade;

  const personaId = input.personaId ?? (input.persona ? null : values.personaId);
  const stored = personaId ? await findUsablePersona(db, input.scope.spaceId, personaId) : undefined;
  const persona = input.persona ? { ...stored, ...input.persona } : stored;
  if (!persona) throw new TroupeError("invalid", "Pick a persona to see its prompt.");
  const model = await findRequested(caller, cascade, persona);
  const world = realWorld();
  const person = found(await db.select().from(people).where(eq(people.id, actor.personId)), "person");
  const author = { id: person.id, name: person.name, kind: "person" } as const;
  const said = { messages: [{ id: "preview", author, text: input.message, sentAt: world.now }] };

  const { space, path } = cascade;
  const { storyline } = persona;
  const outlet = {
    platform: path.length > 0 ? (space?.platform ?? WEB) : WEB,
    asSpeaker: path.length > 0 && (persona.id !== values.personaId || changesFace(persona)),
  };
  const { stickers, emojis } = space
    ? await loadExpressions(db, { ...outlet, spaceId: space.id, personaId: persona.id ?? "" })
    : { stickers: [], emojis: [] };
  const offers = await offeredTools(db, {
    conversation: {
      spaceId: cascade.space?.id ?? "",
      platform: cascade.space?.platform ?? "web",
      channelId: cascade.path.at(-1)?.id ?? null,
      personId: null,
    },
    cascade,
    personaId: persona.id,
    inLevel: Boolean(storyline),
    stickers: values.stickers ? stickers : [],
    contextWindow: (model ?? WITHOUT_A_MODEL).contextWindow,
  });
  const tools = model?.tools === false ? [] : offers.map(({ tool }) => definitionOf(tool));

  const context = buildContext(
    {
      ...(await contextInput(db, {
        cascade,
        persona,
        model: model ?? WITHOUT_A_MODEL,
        privateKind: "web",
        preset: input.preset,
      })),
      stickers,
      emojis,
      tools,
      story: storyline && { brief: characterBrief(storyline, levelIn(storyline, input.level ?? 1)) },
      personTimeZone: (await getOwnTimeZone(caller)).timeZone,
      ...overrides,
      ...(cascade.path.length > 0 ? said : withProfile({ ...overrides, ...said }, person)),
    },
    world,
  );
  return { ...describePrompt(buildTurn(context), context), modelName: model?.modelId ?? null };
}
