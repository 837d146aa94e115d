import { and, desc, eq, inArray, isNull, or } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { outbox, runs } from "../../db/schema/index.ts";
import type { Message } from "../conversations/conversation.ts";
import { STOPPED, stopRunsIn } from "../runs/stop-runs.ts";
import { stoppable, withdrawReplies } from "../runs/withdraw-replies.ts";
import type { Services } from "../services.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { checkGates } from "./check-gates.ts";
import { fold } from "./find-word.ts";
import { type CastMember, loadCast } from "./load-cast.ts";
import { queueRun, recordSilence, type Trigger } from "./outcomes.ts";

const CAUSE = "Its person typed “stop”, and the persona acknowledges that.";

/** "stop", with nothing else but punctuation and whatever calls a persona. */
export function saysStop(
  { content, mentions }: Pick<Message, "content" | "mentions">,
  cast: Pick<CastMember, "name" | "triggerWords">[],
) {
  const callers = [
    ...mentions.filter(({ kind }) => kind === "self").map(({ token }) => token),
    ...cast.flatMap(({ name, triggerWords }) => [name, ...triggerWords]),
  ];
  const wordsOf = (text: string) =>
    ` ${fold(text)
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()} `;
  const rest = callers
    .map(wordsOf)
    .filter((words) => words !== " stop ")
    .toSorted((a, b) => b.length - a.length)
    .reduce((text, words) => text.replace(words, " "), wordsOf(content));
  return rest.trim() === "stop";
}

interface Said extends Trigger {
  cascade: Cascade;
  roleIds?: string[];
}

/**
 * Acts on a "stop" at once, ahead of every limit, if one of the personas that it addresses is answering its person.
 * Returns the run to follow, or undefined for an ordinary message.
 */
export async function actOnStop(services: Services, tx: Tx, said: Said, addressedIds?: string[]) {
  const { conversation, cascade, message } = said;
  const { personId } = message;
  if (!personId || message.authorKind !== "person" || !/stop/i.test(message.content)) return undefined;
  if (!saysStop(message, await loadCast(tx, cascade, conversation))) return undefined;
  const answering = await tx
    .select({ id: runs.id, personaId: runs.personaId })
    .from(runs)
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .where(
      and(
        eq(runs.conversationId, conversation.id),
        eq(runs.personId, personId),
        addressedIds && inArray(runs.personaId, addressedIds),
        or(isNull(runs.endedAt), and(eq(outbox.state, "waiting"), eq(runs.state, "done"))),
      ),
    )
    .orderBy(desc(runs.seq));
  const [newest] = answering;
  if (!newest) return undefined;

  const ids = answering.map(({ id }) => id);
  await withdrawReplies(tx, stoppable(ids), STOPPED);
  await stopRunsIn(services, tx, inArray(runs.id, ids));
  if (cascade.values.acknowledgeStop && "room" in (await checkGates(tx, { ...said, personId }))) {
    return queueRun(services, tx, said, {
      personaId: newest.personaId,
      cause: CAUSE,
      acknowledgesStop: true,
    });
  }
  await recordSilence(tx, said, "stop");
  return { runId: newest.id };
}
