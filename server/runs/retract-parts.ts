import { and, eq } from "drizzle-orm";
import { outbox } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import type { RunSetting } from "./load-run-setting.ts";
import { PlatformError } from "./platform.ts";
import { postParts } from "./post-parts.ts";

/** The talk has moved on during a pause, so what a run had posted is removed, and its whole reply comes at the end. */
export async function retractParts(
  services: Services,
  { run, conversation }: RunSetting,
  signal: AbortSignal,
) {
  const [entry] = await services.db
    .select()
    .from(outbox)
    .where(and(eq(outbox.runId, run.id), eq(outbox.state, "writing")));
  if (!entry || entry.postedIds.length === 0) return;
  const nothing = { state: "waiting", content: "", shown: null, expression: null, imageIds: null } as const;
  await postParts(services, conversation, { ...entry, ...nothing }, signal).catch((error) => {
    // Then the reply is edited into those parts instead.
    if (!(error instanceof PlatformError)) throw error;
  });
}
