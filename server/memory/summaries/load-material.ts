import { and, eq, lt } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { messages, summaries } from "../../../db/schema/index.ts";
import { readBranch } from "../../conversations/message-tree.ts";
import { found } from "../../errors.ts";
import { type Place, summariesOnBranch } from "./load-standing.ts";
import { rememberedLines } from "./spoken-lines.ts";

/** How far back one summary reads. An imported chat, or a deletion long ago, must not cost thousands of calls. */
const MOST_MESSAGES = 1000;

export type Material = Awaited<ReturnType<typeof loadMaterial>>;

/** What a summary that ends with this message is made from: the summary before it, and what was said since. */
export async function loadMaterial(db: Queryable, place: Place, anchorId: string) {
  const { resetAt, platform } = place.conversation;
  const { position } = found(await db.select().from(messages).where(eq(messages.id, anchorId)), "message");
  const earlier = and(eq(summaries.state, "ready"), lt(messages.position, position));
  const base = (await summariesOnBranch(db, place, anchorId, earlier)).at(-1);
  const branch = await readBranch(db, anchorId, Math.max(base?.until ?? 0, position + 1 - MOST_MESSAGES));
  const said = branch.filter(
    ({ lane, hidden, deletedAt, sentAt }) =>
      lane === "human" && !hidden && !deletedAt && !(resetAt && sentAt <= resetAt),
  );
  return { base, lines: await rememberedLines(db, platform, said) };
}

/** Equal for as long as a summary of the material would be true to it. */
export const fingerprint = ({ base, lines }: Material) =>
  JSON.stringify([base?.id, base?.version, lines.map(({ id, text }) => [id, text])]);
