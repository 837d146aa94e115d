import { capacitySchema } from "../capacity/capacity-schema.ts";
import { describeLoad } from "../capacity/describe-load.ts";
import { setCapacity } from "../capacity/edit-capacity.ts";
import { procedure, router } from "./procedures.ts";

export const capacityRouter = router({
  get: procedure.query(({ ctx }) => describeLoad(ctx)),
  set: procedure.input(capacitySchema).mutation(({ ctx, input }) => setCapacity(ctx, input)),
});
