import { sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { messages } from "../../db/schema/index.ts";

/**
 * The id of the message at `position` on the branch that ends at `leafId`, or the leaf's if the branch is shorter.
 * Every branch passes through a position that holds one message alone, so the walk starts at the nearest such one
 * and not at the leaf, which may be thousands of messages away.
 */
export async function findOnBranch(db: Queryable, conversationId: string, leafId: string, position: number) {
  const [row] = await db.execute<{ id: string }>(sql`
    with recursive branch as (
      select id, parent_id, position from ${messages} where id = coalesce((
        select lone.id from ${messages} lone
        where lone.conversation_id = ${conversationId}
          and lone.position >= ${position}
          and lone.position < (select position from ${messages} where id = ${leafId})
          and (
            select count(*) from ${messages} rival
            where rival.conversation_id = lone.conversation_id and rival.position = lone.position
          ) = 1
        order by lone.position limit 1
      ), ${leafId})
      union all
      select parent.id, parent.parent_id, parent.position
      from ${messages} parent join branch on parent.id = branch.parent_id
      where branch.position > ${position}
    ) select id from branch order by position limit 1`);
  return row?.id ?? leafId;
}
