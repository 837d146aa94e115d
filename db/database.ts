import type { PostgresJsDatabase } from "drizzle-orm/postgres-js";
import type { ConstructorOptions } from "pg-boss";

export type Db = PostgresJsDatabase;
export type Tx = Parameters<Parameters<Db["transaction"]>[0]>[0];

/** For code that works both inside and outside a transaction. */
export type Queryable = Db | Tx;

/** An open, migrated database. Both kinds share one driver, so they return the same shapes. */
export interface Database {
  kind: "embedded" | "postgres";
  db: Db;
  /**
   * Resolves once the channel is being heard. Notifications sent while the connection was down are lost,
   * so `onReconnect` is the cue to catch up.
   */
  listen(channel: string, onPayload: (payload: string) => void, onReconnect?: () => void): Promise<void>;
  /** Ready to spread into `new PgBoss()`. */
  bossOptions: Pick<ConstructorOptions, "backend" | "db">;
  close(): Promise<void>;
}
