import { sql } from "drizzle-orm";
import { memories, memoryUses } from "../../../db/schema/index.ts";
import { rawStatement } from "../../../db/statement.ts";
import { mergeSources } from "../../context/item.ts";
import type { Preparing } from "../../runs/preparing.ts";
import type { RecallStage } from "../../runs/tape.ts";
import { excerpt } from "../../text.ts";
import type { Worded } from "./as-recalled.ts";

const ON_TAPE = 300;

// Joined to the memories, so that one which was deleted a moment ago is passed over.
const insertUses = rawStatement<{ runId: string; used: string }>(
  ({ runId, used }) => sql`
    insert into ${memoryUses} (memory_id, run_id, score)
    select used.id, ${runId}::uuid, used.score
    from jsonb_to_recordset(${used}::text::jsonb) as used(id uuid, score real),
      lateral (select from ${memories} where id = used.id for key share) present
    on conflict do nothing`,
);

/** Puts what a stage added on the tape, and lets each memory name this reply as one that used it. */
export async function recordRecall(
  { services: { db }, setting: { run }, tape }: Pick<Preparing, "services" | "setting" | "tape">,
  stage: RecallStage,
  added: readonly Worded[],
  note?: string,
) {
  if (added.length === 0 && !note) return;
  const items = added.map(({ memory: { id, kind, text }, score }) => ({
    id,
    kind,
    text: excerpt(text, ON_TAPE),
    score,
  }));
  const sources = mergeSources(added.map(({ recalled }) => recalled.sources));
  tape.record({ type: "recall", data: { stage, items, note } }, sources);
  if (added.length === 0) return;

  await insertUses(db, {
    runId: run.id,
    used: JSON.stringify(items.map(({ id, score }) => ({ id, score }))),
  });
}
