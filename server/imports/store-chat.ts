import { randomUUID } from "node:crypto";
import { asc, eq } from "drizzle-orm";
import { anchoredStates, conversations, messages, personas } from "../../db/schema/index.ts";
import { expandIdentity } from "../context/macros/expand-identity.ts";
import { MAX_ROOM_SIZE } from "../conversations/chat-schema.ts";
import { WEB } from "../conversations/conversation.ts";
import { personName } from "../conversations/web-chats.ts";
import { found, TroupeError } from "../errors.ts";
import type { ParsedChat, ParsedMessage } from "../formats/parsed-file.ts";
import { findUsablePersona, usableIn } from "../personas/usable-persona.ts";
import { VARIABLES } from "../runs/reply-state.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { excerpt } from "../text.ts";
import type { ImportJob } from "./import-job.ts";

const BATCH_ROWS = 500;
const BATCH_CHARACTERS = 4_000_000;

type Row = typeof messages.$inferInsert;
type Author = Pick<Row, "authorKind" | "authorName" | "personId" | "personaId">;

/** A log becomes a web chat of whoever imports it, with its swipes as branches. */
export async function storeChat(job: ImportJob, chat: ParsedChat) {
  const { tx, space, actor } = job;
  const cast = await personasByName(job);
  const persona = await findPartner(job, chat, cast);
  const title = excerpt(chat.name, 100);
  const userName = userNameIn(chat);
  const companionIds = othersIn(chat, cast, persona.id);
  const place = { spaceId: space.id, platform: WEB, personId: actor.personId, personaId: persona.id };
  const { id } = found(
    await tx
      .insert(conversations)
      .values({ ...place, title, userName, companionIds })
      .returning({ id: conversations.id }),
    "chat",
  );

  const ownName = await personName(tx, actor.personId);
  const authorOf = ({ author, name }: ParsedMessage): Author => {
    if (author === "person")
      return { authorKind: author, authorName: name || (userName ?? ownName), personId: actor.personId };
    if (author === "system") return { authorKind: author, authorName: name || "Narrator" };
    const other = name === chat.characterName ? undefined : cast.get(name.toLowerCase());
    return { authorKind: author, authorName: name || persona.name, personaId: other ?? persona.id };
  };
  const log = withNamesInGreeting(chat.messages, { char: persona.name, user: userName ?? ownName });
  const leafId = await insertMessages(job, id, log, authorOf);
  await tx.update(conversations).set({ activeLeafId: leafId }).where(eq(conversations.id, id));
  if (leafId && Object.keys(chat.variables).length > 0) {
    await tx.insert(anchoredStates).values({
      conversationId: id,
      messageId: leafId,
      kind: VARIABLES,
      value: chat.variables,
      sourcePersonIds: [actor.personId],
    });
  }
  job.did(`Now one of your web chats, with ${persona.name}.`);
  if (userName && userName !== ownName) job.did(`You stay ${userName} in it, as in the log.`);
  return { id, name: title };
}

/** The other characters of a group chat, as far as there are personas of their names. */
function othersIn({ messages, characterName }: ParsedChat, cast: Map<string, string>, mainId: string) {
  const ids = messages.flatMap(({ author, name, hidden }) =>
    author === "persona" && !hidden && name !== characterName ? (cast.get(name.toLowerCase()) ?? []) : [],
  );
  return [...new Set(ids)].filter((id) => id !== mainId).slice(0, MAX_ROOM_SIZE - 1);
}

/** The name that the person last wrote under. The header has the one that the chat began with. */
function userNameIn({ messages, userName }: ParsedChat) {
  const last = messages.findLast(({ author, hidden, name }) => author === "person" && !hidden && name);
  return last?.name ?? (userName && excerpt(userName, 200));
}

/** SillyTavern stores a card's greetings as they are written, and fills in the names when it shows one. */
function withNamesInGreeting(log: ParsedMessage[], names: { char: string; user: string }) {
  const [first] = log;
  if (first?.author !== "persona") return log;
  const expand = (text: string) => expandIdentity(text, names);
  return log.with(0, { ...first, text: expand(first.text), alternatives: first.alternatives.map(expand) });
}

/** Of two namesakes, the newer. */
async function personasByName({ tx, space }: ImportJob) {
  const rows = await tx
    .select({ id: personas.id, name: personas.name })
    .from(personas)
    .where(usableIn(space.id))
    .orderBy(asc(personas.createdAt));
  return new Map(rows.map(({ id, name }) => [name.toLowerCase(), id]));
}

async function findPartner(job: ImportJob, { characterName }: ParsedChat, cast: Map<string, string>) {
  const { tx, space, options } = job;
  const named = options.personaId ?? cast.get(characterName?.toLowerCase() ?? "");
  const id = named ?? (await loadCascade(tx, { spaceId: space.id })).values.personaId;
  if (!id)
    throw new TroupeError("invalid", `${space.name} has no persona for this chat. Import its card first.`);
  const persona = await findUsablePersona(tx, space.id, id);
  if (!named && characterName) {
    job.changed(
      `No persona is called ${excerpt(characterName, 200)}, so ${persona.name} carries the chat on.`,
    );
  }
  return persona;
}

/** Returns the last message of the branch that was selected. */
async function insertMessages(
  { tx }: ImportJob,
  conversationId: string,
  log: ParsedMessage[],
  authorOf: (message: ParsedMessage) => Author,
) {
  let batch: Row[] = [];
  let characters = 0;
  let parentId: string | null = null;
  let time = (log.find(({ sentAt }) => sentAt)?.sentAt ?? new Date()).getTime();
  for (const [position, message] of log.entries()) {
    const { text, alternatives, swipeIndex = 0, hidden } = message;
    const selectedId = randomUUID();
    const shared = { ...authorOf(message), conversationId, parentId, position, hidden };
    time = message.sentAt?.getTime() ?? time;
    for (const [index, content] of alternatives.toSpliced(swipeIndex, 0, text).entries()) {
      // Siblings are shown in the order of their times.
      const sentAt = new Date(time + index - swipeIndex);
      batch.push({ ...shared, id: index === swipeIndex ? selectedId : randomUUID(), content, sentAt });
      characters += content.length;
      if (batch.length < BATCH_ROWS && characters < BATCH_CHARACTERS) continue;
      await tx.insert(messages).values(batch);
      batch = [];
      characters = 0;
    }
    parentId = selectedId;
  }
  if (batch.length > 0) await tx.insert(messages).values(batch);
  return parentId;
}
