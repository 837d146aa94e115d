import { listSchema } from "../inspector/asked.ts";
import { inspectRun, inspectSchema } from "../inspector/inspect-run.ts";
import { listRuns, listRunsSchema } from "../inspector/list-runs.ts";
import { listUnanswered } from "../inspector/list-unanswered.ts";
import { previewPrompt, previewSchema } from "../inspector/preview-prompt.ts";
import { stopRun } from "../runs/run-access.ts";
import { countUndelivered, listUndelivered } from "../runs/undelivered/list-undelivered.ts";
import { retryDelivery } from "../runs/undelivered/retry-delivery.ts";
import { setDismissed } from "../runs/undelivered/set-dismissed.ts";
import { byId, procedure, router } from "./procedures.ts";

export const runsRouter = router({
  list: procedure.input(listRunsSchema.prefault({})).query(({ ctx, input }) => listRuns(ctx, input)),
  unanswered: procedure.input(listSchema.prefault({})).query(({ ctx, input }) => listUnanswered(ctx, input)),
  undelivered: procedure
    .input(listSchema.prefault({}))
    .query(({ ctx, input }) => listUndelivered(ctx, input)),
  countUndelivered: procedure.query(({ ctx }) => countUndelivered(ctx)),
  retryDelivery: procedure.input(byId).mutation(({ ctx, input }) => retryDelivery(ctx, input)),
  dismissDelivery: procedure.input(byId).mutation(({ ctx, input }) => setDismissed(ctx, input, true)),
  restoreDelivery: procedure.input(byId).mutation(({ ctx, input }) => setDismissed(ctx, input, false)),
  inspect: procedure.input(inspectSchema).query(({ ctx, input }) => inspectRun(ctx, input)),
  preview: procedure.input(previewSchema).query(({ ctx, input }) => previewPrompt(ctx, input)),
  stop: procedure.input(byId).mutation(({ ctx, input }) => stopRun(ctx, input)),
});
