import { and, eq, isNotNull, sql } from "drizzle-orm";
import { expressions } from "../../db/schema/index.ts";
import { presentIn } from "../expressions/collection.ts";
import { nameKey } from "../expressions/expression-names.ts";
import { listOf } from "../formats/report.ts";
import type { BundleJob } from "./bundle-job.ts";
import type { Verdict } from "./plan.ts";

const REASONS: Partial<Record<Verdict, string>> = {
  kept: "The server has its own words for these.",
  skipped: "This server has no sticker or emoji of that name, or several.",
};

/** The platform's own stickers and emojis cannot travel. What admins said of them goes to those of the same name. */
export async function storeLabels({ tx, space, bundle, options, step }: BundleJob) {
  const rows = await tx
    .select()
    .from(expressions)
    .where(and(presentIn(space.id), isNotNull(expressions.platformId)));
  const outcomes: { verdict: Verdict; name: string }[] = [];
  for (const { kind, platformId, name, enabled, ...words } of bundle.labels) {
    const ofKind = rows.filter((row) => row.kind === kind);
    const namesakes = ofKind.filter((row) => nameKey(row.name) === nameKey(name));
    const row =
      ofKind.find((row) => row.platformId === platformId) ??
      (namesakes.length === 1 ? namesakes[0] : undefined);
    if (!row) {
      outcomes.push({ verdict: "skipped", name });
      continue;
    }
    const reworded = row.emotion !== words.emotion || row.description !== words.description;
    const takesWords = reworded && (options.replace || !(row.emotion || row.description));
    // One that an admin turned off, there or here, stays off unless the file is to win.
    const switches = row.enabled !== enabled && (options.replace || !enabled);
    if (takesWords || switches) {
      await tx
        .update(expressions)
        .set({
          ...(takesWords && { ...words, labelProblem: null }),
          ...(switches && { enabled }),
          version: sql`${expressions.version} + 1`,
        })
        .where(eq(expressions.id, row.id));
      outcomes.push({ verdict: "changed", name });
    } else outcomes.push({ verdict: reworded || row.enabled !== enabled ? "kept" : "same", name });
  }
  for (const [verdict, group] of Map.groupBy(outcomes, ({ verdict }) => verdict)) {
    const reason = REASONS[verdict];
    step(verdict, `Labels of ${listOf(group.map(({ name }) => name))}`, ...(reason ? [reason] : []));
  }
}
