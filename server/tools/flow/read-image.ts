import { and, eq } from "drizzle-orm";
import { conversations, runs, toolImages } from "../../../db/schema/index.ts";
import { found } from "../../errors.ts";
import { inspectableBy } from "../../runs/run-access.ts";
import type { Caller } from "../../services.ts";

export async function readToolImage(caller: Caller, id: string) {
  const rows = await caller.db
    .select({ content: toolImages.content, mediaType: toolImages.mediaType })
    .from(toolImages)
    .innerJoin(runs, eq(runs.id, toolImages.runId))
    .innerJoin(conversations, eq(conversations.id, runs.conversationId))
    .where(
      and(
        eq(toolImages.id, id),
        eq(conversations.personId, caller.actor.personId),
        await inspectableBy(caller),
      ),
    );
  return found(rows, "image");
}
