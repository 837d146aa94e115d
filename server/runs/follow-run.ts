import { eq } from "drizzle-orm";
import { outbox, runs } from "../../db/schema/index.ts";
import { type Slots, statement } from "../../db/statement.ts";
import { createAlarm } from "../alarm.ts";
import { found } from "../errors.ts";
import type { Services } from "../services.ts";
import { followAside } from "../structure/follow-aside.ts";
import type { LiveAside } from "../structure/live-aside.ts";
import type { Run } from "./run-state.ts";
import { readTape, textOnTape } from "./tape.ts";

export type RunProgress =
  | { type: "text"; text: string }
  /** The run started again, so the text so far is void. */
  | { type: "restart" }
  /** It has paused for an approval, or one was decided. */
  | { type: "approval"; waiting: boolean }
  | ({ type: "aside" } & LiveAside)
  | { type: "idle" }
  | { type: "end"; run: Run };

const IDLE_MS = 15_000;

const selectRun = statement((db, { runId }: Slots<{ runId: string }>) =>
  db
    .select({ run: runs, delivery: outbox.state })
    .from(runs)
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .where(eq(runs.id, runId)),
);

/** Replays a run from its start and follows it until its reply is delivered. Any process can do this. */
export async function* followRun(
  services: Services,
  runId: string,
  signal: AbortSignal,
): AsyncGenerator<RunProgress> {
  const { db, events, drafts } = services;
  const alarm = createAlarm();
  const readAside = followAside(services);
  let [tapeMoved, waiting] = [true, false];
  const subscriptions = [
    drafts.subscribe(runId, alarm.ring),
    events.subscribe(`run:${runId}`, () => {
      tapeMoved = true;
      alarm.ring();
    }),
  ];
  let [attempt, restarts, seq, taped, shown] = [0, 0, 0, "", 0];

  try {
    while (!signal.aborted) {
      let ended: Run | undefined;
      if (tapeMoved) {
        tapeMoved = false;
        // The run is read before its tape, so that the tape of an ended run is whole.
        const { run, delivery } = found(await selectRun(db, { runId }), "reply");
        const entries = await readTape(db, runId, seq);
        const latest = Math.max(attempt, ...entries.map((entry) => entry.attempt));
        const failovers = entries.filter((entry) => entry.attempt === latest && entry.type === "restart");
        if (latest > attempt || failovers.length > 0) {
          if (shown > 0) yield { type: "restart" };
          restarts = (latest > attempt ? 0 : restarts) + failovers.length;
          [attempt, taped, shown] = [latest, "", 0];
        }
        const aside = await readAside(run, entries, attempt);
        if (aside) yield { type: "aside", ...aside };
        taped += textOnTape(entries, attempt);
        seq = entries.at(-1)?.seq ?? seq;
        if (waiting !== (run.state === "pending_approval")) {
          waiting = !waiting;
          yield { type: "approval", waiting };
        }
        if (run.endedAt && delivery !== "waiting") ended = run;
      }

      const text = drafts.beyondTape(runId, { attempt, restarts, text: taped });
      if (text.length > shown) yield { type: "text", text: text.slice(shown) };
      shown = Math.max(shown, text.length);
      if (ended) return yield { type: "end", run: ended };

      if (!(await alarm.wait(IDLE_MS, signal)) && !signal.aborted) {
        tapeMoved = true;
        yield { type: "idle" };
      }
    }
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
  }
}
