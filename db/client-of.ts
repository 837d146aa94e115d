import type { Sql } from "postgres";
import type { Queryable } from "./database.ts";

/** The driver's client behind a database or a transaction. */
export const clientOf = (db: Queryable): Sql => Reflect.get(db._.session, "client");
