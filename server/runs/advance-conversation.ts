import { and, asc, eq, isNull, ne } from "drizzle-orm";
import { runs } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { showCards } from "../tools/approvals/show-cards.ts";
import { deliverDue } from "./deliver.ts";
import { executeRun } from "./execute-run.ts";
import type { Track } from "./queue.ts";

/** One job's work. Whatever a crash left undelivered goes first, so that each run sees the replies before it. */
export async function advanceConversation(
  services: Services,
  conversationId: string,
  shutdown: AbortSignal,
  track?: Track,
) {
  if (track) return deliverDue(services, conversationId, shutdown, track);
  async function catchUp() {
    await deliverDue(services, conversationId, shutdown);
    await showCards(services, conversationId, shutdown);
  }
  await catchUp();
  const [oldest] = await services.db
    .select()
    .from(runs)
    .where(
      and(eq(runs.conversationId, conversationId), isNull(runs.endedAt), ne(runs.state, "pending_approval")),
    )
    .orderBy(asc(runs.seq))
    .limit(1);
  if (!oldest) return;
  await executeRun(services, oldest, shutdown);
  await catchUp();
}
