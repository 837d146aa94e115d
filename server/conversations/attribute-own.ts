import type { Queryable } from "../../db/database.ts";
import type { IncomingMessage } from "../runs/inbox.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { storable } from "../text.ts";
import { loadCast } from "../triggers/load-cast.ts";
import { speakerNamed } from "../triggers/speaker-named.ts";
import type { Conversation } from "./conversation.ts";

/** How a persona that had to speak as the bot began its reply. */
const LABEL = /^\*\*(.+)\*\*\n/;

/** Returns a function that tells which persona said one of the bot's own messages that the log does not have. */
export async function attributeOwn(
  db: Queryable,
  cascade: Cascade,
  conversation: Conversation,
  botId: string | null | undefined,
) {
  // Whoever said it may have left the cast since.
  const all = await loadCast(db, { ...cascade, values: { ...cascade.values, cast: "all" } }, conversation);
  const main = all.find((persona) => persona.main);

  return ({ author, text }: IncomingMessage) => {
    const asBot = author.id === botId;
    const label = asBot ? LABEL.exec(text)?.[1]?.replace(/\\(.)/g, "$1") : undefined;
    const labelled = all.find(({ name }) => name === label);
    const persona = asBot ? (labelled ?? main) : speakerNamed(all, author.name);
    return {
      text: labelled ? text.replace(LABEL, "") : text,
      author: { personaId: persona?.id ?? null, authorName: persona?.name ?? storable(author.name) },
    };
  };
}
