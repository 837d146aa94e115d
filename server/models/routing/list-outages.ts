import { and, asc, eq, exists, gt, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import { models, providerHealth, providers, spaces } from "../../../db/schema/index.ts";
import { spacesWithRole } from "../../accounts/actor.ts";
import type { Caller } from "../../services.ts";

/** The providers whose latest call failed. An admin sees only those that their servers own or may use. */
export async function listOutages({ db, actor }: Caller) {
  const administered = spacesWithRole(actor, "admin");
  if (!actor.isOwner && administered.length === 0) return [];
  const allowed = db
    .select({ id: models.id })
    .from(models)
    .innerJoin(spaces, or(isNull(spaces.allowedModelIds), sql`${models.id} = any(${spaces.allowedModelIds})`))
    .where(and(eq(models.providerId, providers.id), inArray(spaces.id, administered)));
  const theirs = or(
    inArray(providers.spaceId, administered),
    and(isNull(providers.spaceId), exists(allowed)),
  );
  const { failures, problem, failingSince, failedAt, probeAt } = providerHealth;
  return db
    .select({
      providerId: providers.id,
      name: providers.name,
      failures,
      problem,
      failingSince,
      failedAt,
      heldBack: isNotNull(probeAt).mapWith(Boolean),
    })
    .from(providerHealth)
    .innerJoin(providers, eq(providers.id, providerHealth.providerId))
    .where(
      and(
        // One that nothing has asked for a day may long be well again.
        gt(failedAt, sql`now() - interval '1 day'`),
        actor.isOwner ? undefined : theirs,
      ),
    )
    .orderBy(asc(failingSince));
}
