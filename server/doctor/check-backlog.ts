import type { Queryable } from "../../db/database.ts";
import { loadBacklog } from "../monitoring/load-backlog.ts";
import { counted, type Finding, lasting, verdictsOn } from "./finding.ts";

/** Longer than a slow reply that is ahead in the same conversation. */
const STUCK_SECONDS = 10 * 60;

export async function checkBacklog(db: Queryable): Promise<Finding[]> {
  const { waitingRuns, runningRuns, oldestRunWait, waitingMessages, oldestMessageWait, undeliveredMessages } =
    await loadBacklog(db);
  const [queue, outbox] = [verdictsOn("queue"), verdictsOn("outbox")];
  const runs = `${counted(waitingRuns, "run waits", "runs wait")}, and ${counted(runningRuns, "is", "are")} being written.`;
  const undelivered = outbox.warning(
    `${counted(undeliveredMessages, "message")} could not be delivered. Retry or dismiss each under Runs → Undelivered, which gives the cause.`,
  );
  return [
    oldestRunWait < STUCK_SECONDS
      ? queue.ok(runs)
      : queue.failed(
          `${runs} The oldest has waited ${lasting(oldestRunWait)}. Start Troupe, or another worker. If one is running, the Runs page shows what holds it up.`,
        ),
    oldestMessageWait < STUCK_SECONDS
      ? outbox.ok(`${counted(waitingMessages, "message is", "messages are")} on the way.`)
      : outbox.failed(
          `A message has been due for ${lasting(oldestMessageWait)}. Start Troupe, or another worker. If one is running, check that it can reach the platform.`,
        ),
    ...(undeliveredMessages > 0 ? [undelivered] : []),
  ];
}
