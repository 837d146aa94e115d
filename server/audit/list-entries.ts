import { and, desc, eq, lt, ne, sql } from "drizzle-orm";
import { auditEntries, people, spaces } from "../../db/schema/index.ts";
import { handleOf } from "../accounts/handle.ts";
import type { Caller } from "../services.ts";
import { requireScopeAdmin } from "../settings/edit-settings.ts";
import type { Topic } from "./topics.ts";

const PAGE_SIZE = 30;

interface Query {
  /** Without one, the whole installation's. */
  spaceId?: string;
  topic?: Topic;
  search?: string;
  cursor?: number | null;
}

/** Newest first. */
export async function listEntries({ db, actor, home }: Caller, { spaceId, topic, search, cursor }: Query) {
  requireScopeAdmin(actor, { spaceId });
  const handle = handleOf(home.ownerId);
  const words = sql`concat_ws(' ', ${people.name}, ${handle}, ${auditEntries.summary},
    (select string_agg(concat_ws(' ', change->>'label', change->>'from', change->>'to'), ' ')
      from jsonb_array_elements(${auditEntries.changes}) change))`;
  const rows = await db
    .select({
      seq: auditEntries.seq,
      at: auditEntries.createdAt,
      actorName: people.name,
      actorHandle: handle,
      via: auditEntries.via,
      spaceName: spaces.name,
      topic: auditEntries.action,
      summary: sql<string>`coalesce(${auditEntries.summary}, 'looked at a reply in a private chat')`,
      changes: auditEntries.changes,
    })
    .from(auditEntries)
    .leftJoin(people, eq(people.id, auditEntries.actorId))
    .leftJoin(spaces, eq(spaces.id, auditEntries.spaceId))
    .where(
      and(
        spaceId ? eq(auditEntries.spaceId, spaceId) : undefined,
        // A private chat is no business of its server's admins.
        actor.isOwner ? undefined : ne(auditEntries.action, "inspected_private_run"),
        topic ? eq(auditEntries.action, topic) : undefined,
        search ? sql`strpos(lower(${words}), lower(${search})) > 0` : undefined,
        cursor ? lt(auditEntries.seq, cursor) : undefined,
      ),
    )
    .orderBy(desc(auditEntries.seq))
    .limit(PAGE_SIZE + 1);
  const items = rows.slice(0, PAGE_SIZE);
  return { items, nextCursor: rows.length > PAGE_SIZE ? items.at(-1)?.seq : undefined };
}
