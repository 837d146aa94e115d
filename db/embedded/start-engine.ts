import { extname, join } from "node:path";
import { Duplex } from "node:stream";
import { Worker } from "node:worker_threads";
import postgres, { type Sql } from "postgres";
import { CLIENT_OPTIONS } from "../client.ts";
import { DatabaseError } from "../database-error.ts";
import { isDiskFull } from "../is-disk-full.ts";

// A clone runs the .ts file, and a build the .js file.
const WORKER_FILE = join(import.meta.dirname, `engine-worker${extname(import.meta.filename)}`);
const TERMINATE = "X".charCodeAt(0);

export interface Engine {
  sql: Sql;
  stop(): Promise<void>;
}

export interface EngineEvents {
  onNotify?: (channel: string, payload: string) => void;
  onFailure?: (error: DatabaseError) => void;
}

/**
 * Runs PGlite in a worker thread, so that a slow query cannot stall the event loop, and speaks the
 * Postgres wire protocol to it through the same driver that a server gets.
 */
export async function startEngine(folder: string, events: EngineEvents = {}): Promise<Engine> {
  // It inherits nothing: under `node --watch`, a thread would report its imports among the replies.
  const worker = new Worker(WORKER_FILE, { workerData: folder, execArgv: [], env: {} });
  let socket: Duplex | undefined;
  let failure: DatabaseError | undefined;
  let stopping = false;

  let cause: unknown;
  const ready = Promise.withResolvers<void>();
  worker.on("message", (message: Uint8Array | "ready" | { lastWords: string }) => {
    if (message === "ready") ready.resolve();
    else if ("lastWords" in message) cause = new Error(message.lastWords);
    else socket?.push(message);
  });
  const ended = new Promise<DatabaseError>((resolve) => {
    worker.on("error", (error) => {
      cause ??= error;
    });
    worker.once("exit", () => {
      failure = engineStopped(folder, cause);
      socket?.destroy(failure);
      resolve(failure);
    });
  });
  void ended.then(ready.reject);
  await ready.promise;
  void ended.then((error) => stopping || events.onFailure?.(error));

  const sql = postgres({
    ...CLIENT_OPTIONS,
    host: "embedded",
    user: "postgres",
    database: "postgres",
    ssl: false,
    // The engine is a single session, which must last as long as it does.
    max: 1,
    max_lifetime: null,
    idle_timeout: 0,
    onnotify: events.onNotify,
    socket() {
      if (failure) throw failure;
      socket = socketTo(worker);
      return socket;
    },
  });
  // The session exists before the driver connects, so it ignores the driver's start-up settings.
  await sql`set time zone 'UTC'`;

  return {
    sql,
    async stop() {
      stopping = true;
      await sql.end({ timeout: 5 });
      worker.postMessage("close");
      // Ending a stuck engine is safe: the next start replays its log.
      const impatience = setTimeout(() => worker.terminate(), 10_000);
      await ended;
      clearTimeout(impatience);
    },
  };
}

function socketTo(worker: Worker): Duplex {
  return new Duplex({
    read() {},
    write(bytes: Buffer, _encoding, done) {
      // Copied, because a Buffer is a view of a larger one, and all of that would be sent.
      if (bytes[0] !== TERMINATE) worker.postMessage(new Uint8Array(bytes));
      done();
    },
    final(done) {
      this.push(null);
      done();
    },
  });
}

function engineStopped(folder: string, cause: unknown): DatabaseError {
  if (isDiskFull(cause)) {
    return new DatabaseError(
      "disk_full",
      `The embedded database stopped because the disk that holds ${folder} is full. Free some space and start again: all that was saved is still there.`,
      { cause },
    );
  }
  return new DatabaseError(
    "engine_stopped",
    `The embedded database stopped. Check that there is free memory and disk space and start again; if it still fails, restore ${folder} from a backup with "troupe restore".`,
    { cause },
  );
}
