import { inArray } from "drizzle-orm";
import { personas } from "../../../db/schema/index.ts";
import type { Conversation } from "../../conversations/conversation.ts";
import { roomIds } from "../../conversations/room.ts";
import { TroupeError } from "../../errors.ts";
import { loadRoute } from "../../models/routing/load-route.ts";
import type { Services } from "../../services.ts";
import type { Cascade } from "../../settings/load-cascade.ts";

const all = new Intl.ListFormat("en-GB");

/** A note for the sender of an image, if some of a chat's personas would get only its name. */
export async function warnOfBlindness(services: Services, cascade: Cascade, chat: Conversation) {
  const present = await services.db
    .select()
    .from(personas)
    .where(inArray(personas.id, roomIds(chat)));
  const blind: string[] = [];
  for (const persona of present) if (await isBlind(services, cascade, persona)) blind.push(persona.name);
  return blind.length > 0 ? `${all.format(blind.toSorted())} cannot see images with this model.` : null;
}

async function isBlind(...place: Parameters<typeof loadRoute>) {
  try {
    const { mode, requested, strong, cheap, fallbacks } = await loadRoute(...place);
    const swaps = mode === "enforce" ? [strong, cheap, ...fallbacks] : [];
    return ![requested, ...swaps].some((model) => model?.vision);
  } catch (error) {
    // With no model to ask, it is the reply that says what is wrong.
    if (error instanceof TroupeError) return false;
    throw error;
  }
}
