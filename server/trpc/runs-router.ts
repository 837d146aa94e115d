import { listSchema } from "../inspector/asked.ts";
import { inspectRun, inspectSchema } from "../inspector/inspect-run.ts";
import { listRuns, listRunsSchema } from "../inspector/list-runs.ts";
import { listUnanswered } from "../inspector/list-unanswered.ts";
import { previewPrompt, previewSchema } from "../inspector/preview-prompt.ts";
import { stopRun } from "../runs/run-access.ts";
import { byId, procedure, router } from "./procedures.ts";

export const runsRouter = router({
  list: procedure.input(listRunsSchema.prefault({})).query(({ ctx, input }) => listRuns(ctx, input)),
  unanswered: procedure.input(listSchema.prefault({})).query(({ ctx, input }) => listUnanswered(ctx, input)),
  inspect: procedure.input(inspectSchema).query(({ ctx, input }) => inspectRun(ctx, input)),
  preview: procedure.input(previewSchema).query(({ ctx, input }) => previewPrompt(ctx, input)),
  stop: procedure.input(byId).mutation(({ ctx, input }) => stopRun(ctx, input)),
});
