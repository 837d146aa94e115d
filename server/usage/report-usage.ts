import type { z } from "zod";
import type { Caller } from "../services.ts";
import { nameGroups } from "./name-groups.ts";
import { openLedger } from "./open-ledger.ts";
import { slicePeriod } from "./slice-period.ts";
import { addUp, type SummedRow, sumCalls } from "./sum-calls.ts";
import { errorsOf, latencyOf, type Tally, tallyCalls } from "./time-calls.ts";
import type { usageReportSchema } from "./usage-schema.ts";

const LISTED_GROUPS = 200;

/** More colours than this cannot be told apart, so the rest of a bar is "others". */
const CHARTED_GROUPS = 4;

/** Dearest first, and among those that cost nothing, busiest first. */
function rankGroups(rows: SummedRow[]) {
  return Array.from(
    Map.groupBy(rows, ({ key }) => key),
    ([key, ofGroup]) => ({ key, ...addUp(ofGroup) }),
  ).sort(
    (a, b) =>
      b.owner.cost + b.server.cost - a.owner.cost - a.server.cost ||
      b.inputTokens + b.outputTokens - a.inputTokens - a.outputTokens ||
      b.calls - a.calls,
  );
}

export async function reportUsage(
  caller: Caller & { signal: AbortSignal },
  input: z.infer<typeof usageReportSchema>,
  now = new Date(),
) {
  const { db, signal } = caller;
  const { timeZone, during } = await openLedger(caller, input);
  const { slices, ...period } = slicePeriod(input, timeZone, now);

  // A query for each slice, in turn: the embedded database has one connection, which replies need too.
  const read: { start: Date; rows: SummedRow[]; tallies: Tally[] }[] = [];
  for (const slice of slices) {
    signal.throwIfAborted();
    const rows = await sumCalls(db, during(slice), input.by);
    const tallies = rows.length > 0 ? await tallyCalls(db, during(slice), input.purpose === "embedding") : [];
    read.push({ start: slice.start, rows, tallies });
  }

  const allRows = read.flatMap(({ rows }) => rows);
  const allTallies = read.flatMap(({ tallies }) => tallies);
  const ranked = rankGroups(allRows);
  const listed = ranked.slice(0, LISTED_GROUPS);
  const keys = listed.map(({ key }) => key);
  const charted = keys.slice(0, CHARTED_GROUPS);
  const names = await nameGroups(db, input.by, keys);
  // With no matching row, a name would tell an admin about someone of another server.
  const nameOf = async (by: "persona" | "person", id?: string) =>
    id && allRows.length > 0 ? (await nameGroups(db, by, [id])).get(id)?.name : undefined;

  return {
    ...period,
    timeZone,
    by: input.by,
    totals: { ...addUp(allRows), latency: latencyOf(allTallies), errors: errorsOf(allTallies) },
    groups: listed.map((group) => ({ ...group, named: (group.key && names.get(group.key)) || null })),
    groupCount: ranked.length,
    chartedCount: charted.length,
    series: read.map(({ start, rows, tallies }) => ({
      start,
      future: start > now,
      ...addUp(rows),
      latency: latencyOf(tallies),
      /** One for each of the first `chartedCount` groups, then one for all the others. */
      parts: [
        ...charted.map((key) => addUp(rows.filter((row) => row.key === key))),
        addUp(rows.filter(({ key }) => !charted.includes(key))),
      ],
    })),
    filterNames: {
      persona: await nameOf("persona", input.personaId),
      person: await nameOf("person", input.personId),
    },
  };
}
