import { sql } from "drizzle-orm";
import { modelCalls } from "../../db/schema/index.ts";
import type { Purpose } from "./usage-schema.ts";

/** What Usage lists a call under. To the budgets, a reply through the API is a reply like any other. */
export const LISTED_PURPOSE = sql<Purpose>`(case when ${modelCalls.viaApi} then 'api' else ${modelCalls.purpose} end)`;
