import type { z } from "zod";
import { previewPrompt } from "../inspector/preview-prompt.ts";
import type { Caller } from "../services.ts";
import { findLorebookWithEntries } from "./find-lorebook.ts";
import type { trialSchema } from "./lorebook-schema.ts";

/** What a first message would make of one book, attached or not, with its unsaved edits. It changes nothing. */
export async function tryLorebook(caller: Caller, input: z.infer<typeof trialSchema>) {
  const { id, name, spaceId, entries: saved } = await findLorebookWithEntries(caller, input.id);
  const entries = new Map(saved.map((entry) => [entry.id, entry]));
  for (const removed of input.removedIds) entries.delete(removed);
  for (const entry of input.unsaved) entries.set(entry.id, { ...entry, extra: {} });

  const { lore } = await previewPrompt(
    caller,
    {
      scope: { spaceId, channelId: input.channelId },
      personaId: input.personaId ?? undefined,
      message: input.message,
    },
    { lorebooks: [{ id, name, attachedTo: "server", entries: [...entries.values()] }] },
  );
  return lore.verdicts;
}
