import { eq, sql } from "drizzle-orm";
import type { lorebooks, presets } from "../../db/schema/index.ts";
import { freeName } from "../imports/names.ts";
import type { BundleJob } from "./bundle-job.ts";
import type { Pair } from "./pair-rows.ts";

type Table = typeof presets | typeof lorebooks;

interface Storing<Into extends Table> {
  noun: string;
  /** All but the name. */
  content: Omit<Into["$inferInsert"], "spaceId" | "name">;
  createdAt: Date;
  /** How the server's row stands to the file's. A `stranger` only has the same name. */
  likeness: "same" | "version" | "stranger";
}

/** Stores a preset or a lorebook. `isFiles` says whether the row now holds what the file does. */
export async function storeRow<Into extends Table>(
  job: BundleJob,
  into: Into,
  { item, row, newId }: Pair<{ name: string }, { id: string; name: string; deletedAt: Date | null }>,
  { noun, content, createdAt, likeness }: Storing<Into>,
) {
  const { tx, space } = job;
  const table: Table = into;
  const subject = `${noun} ${item.name}`;
  const version = sql`${table.version} + 1`;

  if (row && !row.deletedAt && likeness !== "stranger") {
    if (likeness === "same") job.step("same", subject);
    else if (!job.options.replace)
      job.step("kept", subject, `The server's “${row.name}” differs from the file's.`);
    else {
      await tx
        .update(table)
        .set({ ...content, version })
        .where(eq(table.id, row.id));
      job.step("changed", subject, `It replaces what “${row.name}” holds, which cannot be undone.`);
    }
    return { id: row.id, isFiles: likeness === "same" || job.options.replace };
  }

  const details: string[] = [];
  const name = await freeName({ ...job, changed: (text) => details.push(text) }, table, item.name);
  const id = row?.deletedAt ? row.id : newId;
  const values = { ...content, name, deletedAt: null };
  const [revived] = await tx
    .update(table)
    .set({ ...values, version })
    .where(eq(table.id, id))
    .returning({ id: table.id });
  if (revived) details.push("It was deleted here, and comes back.");
  else
    await tx.insert(table).values({ ...values, id, spaceId: space.id, createdAt } as Table["$inferInsert"]);
  job.step("added", subject, ...details);
  return { id, isFiles: true };
}
