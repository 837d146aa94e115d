import type { PendingQuery, Row } from "postgres";
import { clientOf } from "./client-of.ts";
import type { Db, Queryable } from "./database.ts";

type Query = PendingQuery<Row[]>;
type Send = (query: Query) => Promise<unknown>;

const senders = new WeakMap<Queryable, Send>();

/**
 * The same database, on which statements that are begun together make one trip on one connection. If one of them
 * fails they all do, so it suits one piece of work that needs them all.
 */
export function batching(db: Db): Db {
  let next: { queries: Query[]; results: Promise<unknown[]> } | undefined;

  function open() {
    const queries: Query[] = [];
    // By then, everything that was waiting for the last batch has asked for what it needs next.
    const results = new Promise((resolve) => process.nextTick(resolve)).then(() => {
      next = undefined;
      return clientOf(db).batch(queries);
    });
    return { queries, results };
  }

  const view: Db = Object.create(db);
  senders.set(view, async (query) => {
    next ??= open();
    const at = next.queries.push(query) - 1;
    return (await next.results)[at];
  });
  return view;
}

/** Sends a query with its batch, or at once if the database does not batch. */
export const send = <Result>(db: Queryable, query: PromiseLike<Result>) =>
  (senders.get(db)?.(query as unknown as Query) ?? query) as PromiseLike<Result>;
