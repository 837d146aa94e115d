import { TroupeError } from "../../errors.ts";
import type { Vault } from "../../installation/vault.ts";
import { type Connection, connect, explainFailure } from "./connect.ts";
import type { McpServer } from "./mcp-server.ts";
import { readTools } from "./read-tools.ts";

/** After a failure, calls fail at once for this long. */
const REST_MS = 30_000;
const IDLE_MS = 10 * 60_000;

interface Entry {
  opening: Promise<Connection>;
  ended: AbortController;
  usedAt: number;
}

interface Patience {
  ms: number;
  /** Tries even just after a failure, as a test does. */
  insist?: boolean;
}

export type McpConnections = ReturnType<typeof createMcpConnections>;

/** This process's connections: one for each version of a server, opened on first use and shared by all runs. */
export function createMcpConnections(vault: Vault) {
  const entries = new Map<string, Entry>();
  const failures = new Map<string, { error: TroupeError; until: number }>();
  const keyOf = ({ id, version }: Pick<McpServer, "id" | "version">) => `${id} ${version}`;
  let closed = false;

  async function drop(key: string, entry: Entry) {
    if (entries.get(key) === entry) entries.delete(key);
    entry.ended.abort();
    await entry.opening.then(({ client }) => client.close()).catch(() => {});
  }

  async function list(server: McpServer, deadline: AbortSignal) {
    if (closed) throw new TroupeError("unavailable", "Troupe is stopping.");
    const key = keyOf(server);
    const known = entries.get(key);
    const ended = known?.ended ?? new AbortController();
    const signal = AbortSignal.any([deadline, ended.signal]);
    const entry = known ?? { ended, usedAt: 0, opening: connect(server, vault, signal) };
    entry.usedAt = Date.now();
    entries.set(key, entry);

    const connection = await entry.opening.catch((error) => {
      void drop(key, entry);
      throw error;
    });
    try {
      return { ...connection, tools: await readTools(connection.client, connection.hide, signal) };
    } catch (error) {
      const failure = new TroupeError("unavailable", explainFailure(error, connection.hide, deadline));
      void drop(key, entry);
      // A server that has restarted no longer knows the session.
      if (known && !deadline.aborted) return undefined;
      throw failure;
    }
  }

  async function listOrReconnect(server: McpServer, deadline: AbortSignal) {
    try {
      const listed = (await list(server, deadline)) ?? (await list(server, deadline));
      if (!listed) throw new TroupeError("unavailable", "It keeps closing the connection.");
      failures.delete(keyOf(server));
      return listed;
    } catch (error) {
      if (error instanceof TroupeError) failures.set(keyOf(server), { error, until: Date.now() + REST_MS });
      throw error;
    }
  }

  return {
    /**
     * A connection that has just listed its tools. That proves it alive before a call is sent, which could not be
     * sent twice, and shows whether the tool is still the one that was allowed.
     */
    async open(server: McpServer, { ms, insist }: Patience, signal: AbortSignal) {
      const failure = failures.get(keyOf(server));
      if (failure && failure.until > Date.now() && !insist) throw failure.error;
      const deadline = AbortSignal.timeout(ms);
      // One caller's stop must not end a connection that others share, so it only stops waiting.
      const waiting = Promise.withResolvers<Awaited<ReturnType<typeof listOrReconnect>>>();
      const stop = () => waiting.reject(signal.reason);
      // It may have joined a test, which waits longer than a reply can.
      const timer = setTimeout(
        () => waiting.reject(new TroupeError("unavailable", "It is still starting.")),
        ms + 500,
      );
      signal.throwIfAborted();
      signal.addEventListener("abort", stop);
      listOrReconnect(server, deadline).then(waiting.resolve, waiting.reject);
      return waiting.promise.finally(() => {
        clearTimeout(timer);
        signal.removeEventListener("abort", stop);
      });
    },
    /** Closes those that are idle, or are of a server that has been changed, turned off or removed. */
    async keepOnly(servers: readonly Pick<McpServer, "id" | "version">[], asOf: number) {
      const current = new Set(servers.map(keyOf));
      for (const [key, { until }] of failures) if (until < asOf) failures.delete(key);
      const stale = [...entries].filter(
        ([key, { usedAt }]) => usedAt < asOf - (current.has(key) ? IDLE_MS : 0),
      );
      await Promise.all(stale.map(([key, entry]) => drop(key, entry)));
    },
    async close() {
      closed = true;
      await Promise.all([...entries].map(([key, entry]) => drop(key, entry)));
    },
  };
}
