import { z } from "zod";
import { ownWarning } from "../models/budgets/allowance.ts";
import { removeLimit, saveLimit } from "../models/budgets/edit-limits.ts";
import { limitSchema } from "../models/budgets/limit-schema.ts";
import { proposeCap } from "../models/budgets/propose-cap.ts";
import { listAlerts, listLimits } from "../models/budgets/read-budgets.ts";
import { searchPeople } from "../models/budgets/search-people.ts";
import { textUpTo } from "../text.ts";
import { byId, bySpace, procedure, router } from "./procedures.ts";

/** With no server, the installation. */
const place = z.object({ spaceId: z.uuid().nullable().default(null) });

export const budgetsRouter = router({
  list: procedure.input(place).query(({ ctx, input }) => listLimits(ctx, input)),
  alerts: procedure.query(({ ctx }) => listAlerts(ctx)),
  people: procedure
    .input(place.extend({ search: textUpTo(100) }))
    .query(({ ctx, input }) => searchPeople(ctx, input)),
  proposal: procedure.query(({ ctx }) => proposeCap(ctx)),
  ownWarning: procedure.input(bySpace).query(({ ctx, input }) => ownWarning(ctx, input)),
  save: procedure
    .input(z.object({ id: z.uuid().optional(), version: z.int32().optional(), limit: limitSchema }))
    .mutation(({ ctx, input }) => saveLimit(ctx, input)),
  remove: procedure.input(byId).mutation(({ ctx, input }) => removeLimit(ctx, input)),
});
