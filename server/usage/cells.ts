import { type SQL, sql } from "drizzle-orm";
import { modelCalls as calls } from "../../db/schema/index.ts";
import type { Slice } from "./slice-period.ts";
import type { Purpose } from "./usage-schema.ts";

/** The calls of one model, for one purpose, on one kind of key. */
export interface Cell {
  model: string;
  purpose: Purpose;
  ownKey: boolean;
}

/** A row of a query over several slices, with the number of its own. */
export type Sliced<Row> = Row & { slice: number };

/** Which of the slices a call falls in, from 0. They must follow one another. */
export const sliceNumber = (slices: Slice[]): SQL =>
  sql`(width_bucket(${calls.createdAt}, ${`{${slices.map(({ start }) => start.toISOString()).join()}}`}::timestamptz[]) - 1)`;

export const spanOf = (slices: Slice[]): Slice => ({
  start: slices[0]?.start ?? new Date(0),
  end: slices.at(-1)?.end ?? new Date(0),
});
