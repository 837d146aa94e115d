import { AsyncLocalStorage } from "node:async_hooks";
import type { Sql } from "postgres";

const tenants = new AsyncLocalStorage<string | undefined>();

/** Counts all that `work` asks of the database against one tenant's share. Without a tenant nothing is held back. */
export const asTenant = <Result>(tenant: string | undefined, work: () => Result) => tenants.run(tenant, work);

/**
 * The pool serves first come, first served, so each query of a quiet tenant would wait behind all those of a flood.
 * This client lets a tenant have a quarter of the connections, and keeps the rest of its work in a line of its own.
 */
export function shareFairly(sql: Sql): Sql {
  const share = Math.max(2, Math.floor(sql.options.max / 4));
  const lines = new Map<string, { running: number; waiting: (() => void)[] }>();

  async function inTurn<Result>(tenant: string, work: () => Promise<Result>) {
    const line = lines.get(tenant) ?? { running: 0, waiting: [] };
    lines.set(tenant, line);
    if (line.running < share) line.running++;
    else await new Promise<void>((resolve) => line.waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = line.waiting.shift();
      if (next) next();
      else if (--line.running === 0) lines.delete(tenant);
    }
  }

  const unsafeFor =
    (tenant: string) =>
    (...parts: Parameters<Sql["unsafe"]>) => {
      const query = sql.unsafe(...parts);
      // A query is sent when it is first awaited.
      const send = query.then.bind(query);
      // biome-ignore lint/suspicious/noThenProperty: it is a promise already.
      query.then = (fulfilled, rejected) =>
        // One that went with a batch has had its turn, and its failure must be heard at once or it ends the process.
        (Reflect.get(query, "executed") ? send() : inTurn(tenant, () => send())).then(fulfilled, rejected);
      return query;
    };

  return new Proxy(sql, {
    get(target, key) {
      const tenant = tenants.getStore();
      if (tenant && key === "unsafe") return unsafeFor(tenant);
      if (tenant && key === "begin")
        return (...parts: Parameters<Sql["begin"]>) => inTurn(tenant, () => sql.begin(...parts));
      if (tenant && key === "batch")
        return (queries: Parameters<Sql["batch"]>[0]) => inTurn(tenant, () => sql.batch(queries));
      return Reflect.get(target, key);
    },
  });
}
