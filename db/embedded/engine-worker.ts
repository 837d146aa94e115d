import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { vector } from "@electric-sql/pglite-pgvector";

const port = parentPort;
if (!port) throw new Error("The embedded engine runs only as a worker thread.");

// A checkpoint otherwise keeps up to a gigabyte of spent log, to write over later.
const startParams = [...PGlite.defaultStartParams, "-c", "min_wal_size=32MB", "-c", "max_wal_size=64MB"];

// Further lines of an entry begin with a tab, so nothing that a statement holds can pass for one of these.
const LAST_WORDS = /^[\d-]+ [\d:.]+ \S+ \[\d+\] (?:PANIC|FATAL): +(.*)/;

/** Postgres cannot go on after these, such as when its log finds the disk full. PGlite would, or would hang. */
function onStderr(line: string) {
  const lastWords = LAST_WORDS.exec(line)?.[1];
  if (lastWords === undefined) return false;
  port?.postMessage({ lastWords });
  process.exit(1);
}

const engine = await PGlite.create({
  dataDir: workerData,
  extensions: { vector, pg_trgm },
  startParams,
  onStderr,
});

const handle = async (message: Uint8Array | "close") => {
  if (message === "close") {
    await engine.close();
    // In a worker this ends only the thread.
    process.exit(0);
  }
  const reply: Uint8Array[] = [];
  await engine.execProtocolRawStream(message, { onRawData: (data) => reply.push(data.slice()) });
  if (reply.length > 0) port.postMessage(Buffer.concat(reply));
};

// The wire protocol depends on order. A rejection is left unhandled so that it ends the thread.
let queue = Promise.resolve();
port.on("message", (message) => {
  queue = queue.then(() => handle(message));
});
port.postMessage("ready");
