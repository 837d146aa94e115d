import { describeTrial, discardTrial, installTrial } from "../models/trial/install-trial.ts";
import { procedure, router } from "./procedures.ts";

export const trialModelRouter = router({
  get: procedure.query(({ ctx }) => describeTrial(ctx)),
  install: procedure.mutation(({ ctx }) => installTrial(ctx)),
  discard: procedure.mutation(({ ctx }) => discardTrial(ctx)),
});
