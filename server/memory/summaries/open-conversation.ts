import { and, eq, isNull, sql } from "drizzle-orm";
import { conversations } from "../../../db/schema/index.ts";
import { hasRole } from "../../accounts/actor.ts";
import { withinScope } from "../../api-keys/within-scope.ts";
import { found } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { type Reach, reachOfActor, withinReach } from "../audience/reach.ts";
import { loadPlace } from "./load-place.ts";

/** Staff have the channels within their reach, and everybody their own private conversations. */
export const mayOpen = ({ actor }: Caller, reach: Reach) =>
  and(
    isNull(conversations.deletedAt),
    withinScope(actor),
    hasRole(actor, reach.spaceId, "moderator") ? undefined : eq(conversations.personId, actor.personId),
    withinReach(reach, {
      spaceId: conversations.spaceId,
      channelId: conversations.channelId,
      privateTo: conversations.personId,
      ageRestricted: sql`false`,
      shared: sql`false`,
    }),
  );

/** A conversation whose notes and summaries the caller may see and change. `viewer` is the caller's own reach. */
export async function openConversation(caller: Caller, id: string) {
  const { db } = caller;
  const find = async (where?: ReturnType<typeof mayOpen>) =>
    found(
      await db
        .select()
        .from(conversations)
        .where(and(eq(conversations.id, id), where)),
      "conversation",
    );
  const viewer = await reachOfActor(caller, (await find()).spaceId);
  return { ...(await loadPlace(db, await find(mayOpen(caller, viewer)))), viewer };
}

export type OpenConversation = Awaited<ReturnType<typeof openConversation>>;
