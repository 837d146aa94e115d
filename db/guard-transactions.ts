import { AsyncLocalStorage } from "node:async_hooks";
import type { Sql, TransactionSql } from "postgres";

/**
 * Going around an open transaction waits for a second connection: forever when embedded, and on a server
 * only once the pool is busy. This client makes that mistake an immediate error on both.
 */
export function guardTransactions(sql: Sql): Sql {
  const current = new AsyncLocalStorage<{ open: boolean }>();

  const begin = (body: (tx: TransactionSql) => unknown) =>
    sql.begin(async (tx) => {
      // Work that a transaction starts may outlive it, and is then free to use the database.
      const transaction = { open: true };
      try {
        return await current.run(transaction, async () => await body(tx));
      } finally {
        transaction.open = false;
      }
    });

  return new Proxy(sql, {
    get(target, key) {
      if ((key === "unsafe" || key === "begin" || key === "reserve") && current.getStore()?.open) {
        throw new Error(
          "`db` was used inside a transaction, which would deadlock. Use the transaction's `tx`.",
        );
      }
      return key === "begin" ? begin : Reflect.get(target, key);
    },
  });
}
