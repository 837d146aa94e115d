import { and, asc, eq, isNull } from "drizzle-orm";
import { runs } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { deliverDue } from "./deliver.ts";
import { executeRun } from "./execute-run.ts";

/** One job's work. Whatever a crash left undelivered goes first, so that each run sees the replies before it. */
export async function advanceConversation(services: Services, conversationId: string, shutdown: AbortSignal) {
  await deliverDue(services, conversationId, shutdown);
  const [oldest] = await services.db
    .select()
    .from(runs)
    .where(and(eq(runs.conversationId, conversationId), isNull(runs.endedAt)))
    .orderBy(asc(runs.seq))
    .limit(1);
  if (!oldest) return;
  await executeRun(services, oldest, shutdown);
  await deliverDue(services, conversationId, shutdown);
}
