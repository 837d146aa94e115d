import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { vector } from "@electric-sql/pglite-pgvector";

const port = parentPort;
if (!port) throw new Error("The embedded engine runs only as a worker thread.");

const engine = await PGlite.create({ dataDir: workerData, extensions: { vector, pg_trgm } });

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
