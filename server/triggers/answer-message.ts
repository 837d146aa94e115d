import type { Tx } from "../../db/database.ts";
import { tellIfBusy } from "../capacity/tell-busy.ts";
import { writeJournal } from "../memory/journal/write-journal.ts";
import type { SilenceReason } from "../runs/silence-reasons.ts";
import { supersedeRuns } from "../runs/stop-runs.ts";
import type { Services } from "../services.ts";
import { chainRoom } from "./chain-room.ts";
import { barredBecause, checkGates } from "./check-gates.ts";
import { queueRun, recordSilence } from "./outcomes.ts";
import { actOnStop } from "./typed-stop.ts";
import { type Answerers, type Heard, whoAnswers } from "./who-answers.ts";

interface Said extends Heard {
  personId: string;
  roleIds: string[] | undefined;
}

/** Queues a run for each persona that a platform's message calls, or records why an addressed one gets none. */
export async function answerMessage(services: Services, tx: Tx, said: Said) {
  const { calls, addressed, nobody, turn } = await whoAnswers(tx, said, Math.random);
  if (
    calls.length > 0 &&
    (await actOnStop(
      services,
      tx,
      said,
      calls.map(({ personaId }) => personaId),
    ))
  )
    return;
  const isKept = addressed || turn !== undefined || said.cascade.values.journalAll;
  // Somebody who may not be answered may not teach the personas either.
  if (isKept && !(await barredBecause(tx, said))) await writeJournal(services, tx, said, calls[0]?.personaId);
  if (calls.length === 0 && !addressed) return;
  const personaIds = calls.map(({ personaId }) => personaId);
  const gate = calls.length > 0 ? await roomFor(tx, { ...said, personaIds }, turn) : { silence: nobody };
  if ("silence" in gate) {
    if (!addressed) return;
    await recordSilence(tx, said, gate.silence);
    return tellIfBusy(services, tx, said, gate.silence);
  }

  if (turn) await supersedeRuns(services, tx, idsOf(turn));
  for (const call of calls.slice(0, gate.room))
    await queueRun(services, tx, said, { ...call, restarts: turn?.restarts });
}

const idsOf = (turn: Answerers["turn"]) => turn?.runs.map(({ id }) => id) ?? [];

async function roomFor(
  tx: Tx,
  said: Said & { personaIds: string[] },
  turn: Answerers["turn"],
): Promise<{ silence: SilenceReason } | { room: number }> {
  const { answerBots, chainCap } = said.cascade.values;
  const isBot = said.message.authorKind !== "person";
  if (isBot && !answerBots) return { silence: "from_bot" };
  const withdrawing = idsOf(turn);
  const gate = await checkGates(tx, { ...said, withdrawing });
  if ("silence" in gate) return gate;
  // Every persona that is withdrawn must get its new run.
  if (gate.room < withdrawing.length) return { silence: "too_fast" };
  if (!isBot) return gate;
  const room = Math.min(gate.room, await chainRoom(tx, said.conversation.id, chainCap));
  return room > 0 ? { room } : { silence: "chain_cap" };
}
