import type { Queryable } from "../../db/database.ts";
import { capacity } from "../../db/schema/index.ts";
import { type Capacity, capacitySchema, DEFAULT_CAPACITY } from "./capacity-schema.ts";

export async function loadCapacity(db: Queryable): Promise<Capacity> {
  const [row] = await db.select().from(capacity);
  return capacitySchema.parse(row ?? DEFAULT_CAPACITY);
}
