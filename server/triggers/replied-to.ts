import { and, desc, eq, inArray, isNotNull, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { messages, outbox, personas } from "../../db/schema/index.ts";
import type { Message } from "../conversations/conversation.ts";
import type { IncomingMessage } from "../runs/inbox.ts";
import type { CastMember } from "./load-cast.ts";
import { speakerNamed } from "./speaker-named.ts";

/** `absent` is a persona that may not speak here. */
export type RepliedTo = CastMember | "absent" | { personId: string | null } | undefined;

/** Whose message a stored message answers, also where that one is not in the log yet. */
export async function repliedTo(
  db: Queryable,
  message: Message,
  replyTo: IncomingMessage["replyTo"],
  cast: CastMember[],
): Promise<RepliedTo> {
  if (!replyTo) return undefined;
  const [logged] = message.replyToId
    ? await db.select().from(messages).where(eq(messages.id, message.replyToId))
    : [];
  if (logged ? logged.authorKind !== "persona" : !replyTo.toSelf)
    return { personId: logged?.personId ?? null };

  const personaId = logged?.personaId ?? (await postedBy(db, message.conversationId, replyTo));
  const { speakerName } = replyTo;
  const author = personaId
    ? cast.find(({ id }) => id === personaId)
    : speakerName && speakerNamed(cast, speakerName);
  // What was said as the bot is the bot's to answer for, whoever speaks through it now.
  return author || (speakerName === undefined ? cast.find(({ main }) => main) : undefined) || "absent";
}

/** The persona of a part that the outbox has posted, or whose send has yet to return. */
async function postedBy(
  db: Queryable,
  conversationId: string,
  { id, speakerName }: NonNullable<IncomingMessage["replyTo"]>,
) {
  const here = eq(outbox.conversationId, conversationId);
  const [posted] = await db
    .select({ personaId: outbox.personaId })
    .from(outbox)
    .where(and(here, sql`${outbox.postedIds} ? ${id}`))
    .orderBy(desc(outbox.seq))
    .limit(1);
  if (posted) return posted.personaId;

  const sending = await db
    .select({ id: personas.id, name: personas.name, voice: outbox.voice })
    .from(outbox)
    .innerJoin(personas, eq(personas.id, outbox.personaId))
    .where(
      and(
        here,
        inArray(outbox.state, ["writing", "waiting", "scheduled"]),
        isNotNull(sql`${outbox.progress} -> 'sending'`),
      ),
    );
  const sender = speakerName
    ? speakerNamed(sending, speakerName)
    : sending.find(({ voice }) => voice !== "speaker");
  return sender?.id;
}
