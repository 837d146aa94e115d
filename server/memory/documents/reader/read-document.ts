import { EventEmitter, once } from "node:events";
import { extname, join } from "node:path";
import { Worker } from "node:worker_threads";
import { TroupeError } from "../../../errors.ts";
import { FILE_TOO_LARGE, MAX_DOCUMENT_BYTES } from "../limits.ts";
import type { Hints, ReaderAnswer, Reading } from "./reading.ts";

// A clone runs the .ts file, and a build the .js file.
const WORKER_FILE = join(import.meta.dirname, `reader-worker${extname(import.meta.filename)}`);
const MOST_AT_ONCE = 4;

interface Options extends Hints {
  signal: AbortSignal;
  timeLimitMs?: number;
  memoryLimitMb?: number;
}

const threads = new EventEmitter().setMaxListeners(0);
let running = 0;

/** Reads a PDF, DOCX, Markdown, HTML or text file in a thread of its own, which a bad file can only end. */
export async function readDocument(bytes: Uint8Array, options: Options): Promise<Reading> {
  if (bytes.length > MAX_DOCUMENT_BYTES) throw new TroupeError("too_large", FILE_TOO_LARGE);
  while (running >= MOST_AT_ONCE) await once(threads, "ended", { signal: options.signal });
  options.signal.throwIfAborted();
  running++;
  try {
    return await inThread(bytes, options);
  } finally {
    running--;
    threads.emit("ended");
  }
}

async function inThread(bytes: Uint8Array, options: Options) {
  const { signal, timeLimitMs = 60_000, memoryLimitMb = 512, name, mediaType, maxCharacters } = options;
  const copy = new Uint8Array(bytes);
  const worker = new Worker(WORKER_FILE, {
    workerData: { bytes: copy, hints: { name, mediaType, maxCharacters } },
    transferList: [copy.buffer],
    execArgv: [],
    env: {},
    resourceLimits: { maxOldGenerationSizeMb: memoryLimitMb * 2 },
  });
  const { promise, resolve, reject } = Promise.withResolvers<Reading>();
  const tooMuch = (what: string) =>
    reject(
      new TroupeError("too_large", `Reading that file took too ${what}. Split it up, or save it as text.`),
    );
  const aborted = () => reject(signal.reason);

  worker.once("message", (answer: ReaderAnswer) =>
    "reading" in answer ? resolve(answer.reading) : reject(new TroupeError(answer.code, answer.message)),
  );
  worker.on("error", (error: NodeJS.ErrnoException) =>
    error.code === "ERR_WORKER_OUT_OF_MEMORY" ? tooMuch("much memory") : reject(error),
  );
  worker.once("exit", () =>
    reject(new TroupeError("invalid", "That file could not be read. Export it again.")),
  );
  signal.addEventListener("abort", aborted);
  const deadline = setTimeout(tooMuch, timeLimitMs, "long");
  // A thread's own limit leaves out buffers, and those are what a small PDF can unpack to.
  const watch = setInterval(async () => {
    const heap = await worker.getHeapStatistics().catch(() => null);
    if (heap && heap.used_heap_size + heap.external_memory > memoryLimitMb * 2 ** 20) tooMuch("much memory");
  }, 50);
  try {
    return await promise;
  } finally {
    clearTimeout(deadline);
    clearInterval(watch);
    signal.removeEventListener("abort", aborted);
    await worker.terminate();
  }
}
