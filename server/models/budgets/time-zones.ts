import { type SQL, sql } from "drizzle-orm";
import { DEFAULT_SETTINGS } from "../../settings/resolve-settings.ts";

const zoneWhere = (layer: SQL) =>
  sql`(select "values" ->> 'timeZone' from settings where ${layer} and channel_id is null)`;

/**
 * The time zone of a row of `budgets`. The owner's limits keep the installation's, or an admin could start a new day
 * by changing their server's.
 */
export const LIMIT_TIME_ZONE = sql<string>`coalesce(
  ${zoneWhere(sql`not budgets.by_owner and settings.space_id = budgets.space_id`)},
  ${zoneWhere(sql`settings.space_id is null`)},
  ${DEFAULT_SETTINGS.timeZone})`;
