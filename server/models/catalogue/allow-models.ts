import { asc, eq, isNotNull } from "drizzle-orm";
import { models, providers, spaces } from "../../../db/schema/index.ts";
import { requireOwner } from "../../accounts/actor.ts";
import { record } from "../../audit/record.ts";
import { found } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { isOpen } from "../../spaces/find-space.ts";
import { requireUsableModels, selectModels } from "./usable-models.ts";

/** Each server, with those of the owner's models that it may use, and how many it has of its own. */
export async function listAllowances({ db, actor }: Caller) {
  requireOwner(actor);
  const own = await selectModels(db).where(isNotNull(providers.spaceId));
  const rows = await db
    .select({ spaceId: spaces.id, name: spaces.name, modelIds: spaces.allowedModelIds })
    .from(spaces)
    .where(isOpen)
    .orderBy(asc(spaces.createdAt));
  return rows.map((row) => ({
    ...row,
    ownModels: own.filter(({ spaceId }) => spaceId === row.spaceId).length,
  }));
}

/** Null allows all, those that are added later included. Routes keep what they name, in case it is allowed again. */
export async function allowModels(
  { db, actor }: Caller,
  input: { spaceId: string; modelIds: string[] | null },
) {
  requireOwner(actor);
  const { spaceId } = input;
  const allowedModelIds = input.modelIds && [...new Set(input.modelIds)];
  await db.transaction(async (tx) => {
    const before = found(
      await tx.select().from(spaces).where(eq(spaces.id, spaceId)).for("no key update"),
      "server",
    );
    await requireUsableModels(tx, null, allowedModelIds ?? []);
    await tx.update(spaces).set({ allowedModelIds }).where(eq(spaces.id, spaceId));
    const all = await selectModels(tx).orderBy(asc(models.createdAt));
    const words = (ids: string[] | null) =>
      ids ? all.flatMap(({ id, name }) => (ids.includes(id) ? name : [])).join(", ") || "none" : "all";
    await record(tx, actor, {
      action: "models",
      spaceId,
      summary: "changed which of the owner's models this server may use",
      changes: [{ label: "Models", from: words(before.allowedModelIds), to: words(allowedModelIds) }],
    });
  });
}
