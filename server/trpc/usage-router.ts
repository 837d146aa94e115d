import { forecastMonth } from "../usage/forecast-month.ts";
import { reportUsage } from "../usage/report-usage.ts";
import { usageFilterSchema, usageReportSchema } from "../usage/usage-schema.ts";
import { procedure, router } from "./procedures.ts";

export const usageRouter = router({
  report: procedure.input(usageReportSchema.prefault({})).query(({ ctx, input }) => reportUsage(ctx, input)),
  forecast: procedure
    .input(usageFilterSchema.prefault({}))
    .query(({ ctx, input }) => forecastMonth(ctx, input)),
});
