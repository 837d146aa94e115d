import { and, asc, eq, isNull, sql } from "drizzle-orm";
import type { Db, Tx } from "../../../db/database.ts";
import { runs, toolCalls } from "../../../db/schema/index.ts";
import type { Sources } from "../../context/index.ts";
import { sourceColumns, sourcesOf } from "../../conversations/source-columns.ts";
import { TroupeError } from "../../errors.ts";
import type { RequestedCall } from "../../models/tool-calls.ts";
import type { Run } from "../../runs/run-state.ts";
import type { Aside } from "../../structure/aside.ts";
import type { Enclosures } from "../tool.ts";

export interface LoggedCall {
  id: string;
  call: RequestedCall;
  /** It has side effects, and some attempt began to run it. */
  started: boolean;
  output: string | null;
  sources: Sources;
}

/** What a model wrote and asked for in one step. */
export interface LoggedRound {
  text: string;
  calls: LoggedCall[];
  /** What the handles in its prompt stood for. By the time that a call is approved, a new prompt may number otherwise. */
  handles?: Record<string, string>;
  aside?: Aside;
}

interface NewRound extends Omit<LoggedRound, "calls"> {
  step: number;
  calls: RequestedCall[];
  sources: Sources;
  /** Of all steps so far. Stored now, it counts even if the run then crashes or fails. */
  usage: Run["usage"];
}

const toLogged = (row: typeof toolCalls.$inferSelect): LoggedCall => ({
  id: row.id,
  call: row.request.call as RequestedCall,
  started: row.startedAt !== null,
  output: row.output,
  sources: sourcesOf(row),
});

/** Where a run had got to before it paused or was interrupted. */
export async function loadCalls(db: Db, run: Run) {
  const rows =
    run.attempt > 1
      ? await db
          .select()
          .from(toolCalls)
          .where(eq(toolCalls.runId, run.id))
          .orderBy(asc(toolCalls.step), asc(toolCalls.position))
      : [];
  const rounds: LoggedRound[] = [...Map.groupBy(rows, ({ step }) => step).values()].map((step) => ({
    text: step[0]?.request.text ?? "",
    calls: step.map(toLogged),
    handles: step[0]?.request.handles,
    aside: step[0]?.request.aside,
  }));
  const enclosures: Enclosures = rows.findLast((row) => row.enclosures)?.enclosures ?? {};
  return { rounds, enclosures };
}

export function logRound(
  db: Db,
  run: Run,
  { step, text, calls, handles, aside, sources, usage }: NewRound,
): Promise<LoggedRound> {
  return whileOurs(db, run, async (tx) => {
    await tx.update(runs).set({ usage }).where(eq(runs.id, run.id));
    const values = calls.map((call, position) => ({
      ...{
        runId: run.id,
        step,
        position,
        request: { text, call, ...(position === 0 && { handles, aside }) },
      },
      ...sourceColumns(sources),
    }));
    return {
      text,
      handles,
      aside,
      calls: (await tx.insert(toolCalls).values(values).returning()).map(toLogged),
    };
  });
}

/** Committed before a tool with side effects runs. Only one caller is ever told true. */
export function markStarted(db: Db, run: Run, { id }: LoggedCall) {
  return whileOurs(db, run, async (tx) => {
    const marked = await tx
      .update(toolCalls)
      .set({ startedAt: sql`now()` })
      .where(and(eq(toolCalls.id, id), isNull(toolCalls.startedAt)))
      .returning({ id: toolCalls.id });
    return marked.length > 0;
  });
}

export function logOutput(db: Db, run: Run, { id, output, sources }: LoggedCall, enclosures: Enclosures) {
  return whileOurs(db, run, (tx) =>
    tx
      .update(toolCalls)
      .set({ output, enclosures, ...sourceColumns(sources) })
      .where(eq(toolCalls.id, id)),
  );
}

/** Fences off a worker that was given up for dead, and a run that was cancelled or withdrawn a moment ago. */
function whileOurs<Result>(db: Db, run: Run, write: (tx: Tx) => Promise<Result>) {
  return db.transaction(async (tx) => {
    const ours = and(
      eq(runs.id, run.id),
      eq(runs.attempt, run.attempt),
      isNull(runs.endedAt),
      isNull(runs.supersededAt),
    );
    const [locked] = await tx.select({ id: runs.id }).from(runs).where(ours).for("no key update");
    if (!locked)
      throw new TroupeError("conflict", "This attempt at the reply is no longer the one that counts.");
    return write(tx);
  });
}
