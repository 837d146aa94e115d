import { type SQLWrapper, sql } from "drizzle-orm";
import { messages } from "../../db/schema/index.ts";
import { type Conversation, isOffPlatform } from "./conversation.ts";

/** Whether a message of the conversation lies on the branch that ends at `leafId`. A platform's has no others. */
export const onBranch = (
  messageId: SQLWrapper,
  { platform, activeLeafId }: Pick<Conversation, "platform" | "activeLeafId">,
  leafId = activeLeafId,
) =>
  isOffPlatform(platform)
    ? sql`${messageId} in (
        with recursive branch as (
          select leaf.id, leaf.parent_id from ${messages} leaf where leaf.id = ${leafId}
          union all
          select parent.id, parent.parent_id from ${messages} parent join branch on parent.id = branch.parent_id
        ) select id from branch)`
    : undefined;
