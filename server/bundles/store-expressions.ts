import { isDeepStrictEqual } from "node:util";
import { and, eq, isNull, sql } from "drizzle-orm";
import { expressions, files } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import { checkExpression } from "../expressions/check-expression.ts";
import type { StoredExpression } from "../expressions/collection.ts";
import { nameKey } from "../expressions/expression-names.ts";
import { storePicture } from "../expressions/load-picture.ts";
import type { BundleJob } from "./bundle-job.ts";
import type { Manifest } from "./bundle-schema.ts";
import { type Pair, pairRows } from "./pair-rows.ts";

export async function storeExpressions(job: BundleJob) {
  const { tx, space, bundle } = job;
  const custom = and(eq(expressions.spaceId, space.id), isNull(expressions.platformId));
  const rows = await tx.select().from(expressions).where(custom).orderBy(expressions.seq);
  for (const pair of pairRows(space.id, bundle.expressions, rows, nameKey)) await storeExpression(job, pair);
}

async function storeExpression(
  job: BundleJob,
  { item, row, newId }: Pair<Manifest["expressions"][number], StoredExpression>,
) {
  const { tx, space, pictures } = job;
  const { id: _, link, fileId, ...described } = item;
  const subject = `Expression ${item.name}`;
  const picture = pictures.stickers.get(fileId ?? "");
  if (fileId && !picture && !row?.fileId)
    return job.step("skipped", subject, `It has no picture. ${pictures.whyNot(fileId)}`);
  const fields = {
    ...described,
    kind: link ? ("link" as const) : ("upload" as const),
    url: link,
    // An empty list is open to nobody, so losing its personas cannot open it up.
    personaIds: item.personaIds?.flatMap((id) => job.personaIds.get(id) ?? []) ?? null,
  };

  const [worn] = row?.fileId ? await tx.select().from(files).where(eq(files.id, row.fileId)) : [];
  const isNewPicture = picture !== undefined && !worn?.content.equals(picture.content);
  const standing = row?.deletedAt ? undefined : row;
  if (standing) {
    if (!isNewPicture && isDeepStrictEqual({ ...standing, ...fields }, { ...standing }))
      return job.step("same", subject);
    if (!job.options.replace) return job.step("kept", subject, "The server's differs from the file's.");
  }
  try {
    await checkExpression(tx, space.id, { name: fields.name }, standing);
  } catch (error) {
    if (error instanceof TroupeError) return job.step("skipped", subject, error.message);
    throw error;
  }

  const keptId = link ? null : worn?.id;
  const values = { ...fields, fileId: isNewPicture ? await storePicture(tx, space.id, picture) : keptId };
  if (row) {
    const renewed = { rejection: null, deletedAt: null, version: sql`${expressions.version} + 1` };
    await tx
      .update(expressions)
      .set({ ...values, ...renewed })
      .where(eq(expressions.id, row.id));
    if (worn && worn.id !== values.fileId) await tx.delete(files).where(eq(files.id, worn.id));
  } else await tx.insert(expressions).values({ ...values, id: newId, spaceId: space.id });
  const unused =
    fields.personaIds?.length === 0 ? ["None of its personas is in the file, so nobody may send it."] : [];
  job.step(standing ? "changed" : "added", subject, ...unused);
}
