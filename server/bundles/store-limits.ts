import { eq, sql } from "drizzle-orm";
import { budgets } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import { amountsOf, nameOf } from "../models/budgets/describe-limit.ts";
import { requireRoom, toColumns } from "../models/budgets/edit-limits.ts";
import type { BundleJob } from "./bundle-job.ts";
import type { Manifest } from "./bundle-schema.ts";

export async function storeLimits(job: BundleJob) {
  for (const limit of job.bundle.limits) await storeLimit(job, limit);
  if (job.bundle.limits.length > 0) await job.caller.events.publish(job.tx, "limits");
}

async function storeLimit(job: BundleJob, item: Manifest["limits"][number]) {
  const { tx, space, roles } = job;
  const role = item.role && roles.only(item.role);
  const limit = toColumns({ ...item, role: role ?? item.role, spaceId: space.id, personId: null });
  const subject = nameOf(limit).replace(/^t/, "T");
  function skip(why: string) {
    job.step("skipped", subject, why);
    if (limit.hard !== null) job.caution(`${subject} does not apply here. ${why}`);
  }
  if (limit.byOwner && !job.actor.isOwner) return skip("Only the owner can set it.");
  if (item.role && !role) return skip(`It needs its role, and ${roles.whyNot(item.role)}.`);

  const kind = ["byOwner", "scope", "roleId", "measure", "period"] as const;
  const rows = await tx.select().from(budgets).where(eq(budgets.spaceId, space.id));
  const row = rows.find((other) => kind.every((key) => other[key] === limit[key]));
  if (row) {
    if (row.soft === limit.soft && row.hard === limit.hard && row.useCheap === limit.useCheap)
      return job.step("same", subject);
    if (!job.options.replace)
      return job.step("kept", subject, `${amountsOf(row)}. In the file: ${amountsOf(limit)}.`);
  }
  try {
    await requireRoom(tx, limit, row?.id);
  } catch (error) {
    if (error instanceof TroupeError) return skip(error.message);
    throw error;
  }

  if (row) {
    const changed = { ...limit, version: row.version + 1, changedAt: sql`now()` };
    await tx.update(budgets).set(changed).where(eq(budgets.id, row.id));
    job.step("changed", subject, `${amountsOf(row)} → ${amountsOf(limit)}`);
  } else {
    await tx.insert(budgets).values(limit);
    job.step("added", subject, amountsOf(limit));
  }
  if (limit.measure === "money" && limit.hard !== null)
    job.caution("A limit on spending blocks every model that has no price. The Budgets page lists any such.");
  if (limit.byOwner && limit.scope === "everyone")
    job.caution(`${subject} takes the place of any such limit that you set for each server.`);
}
