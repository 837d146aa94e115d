import { once } from "node:events";
import { constants } from "node:os";
import { pause } from "../../alarm.ts";
import { spawnGroup } from "../spawn-group.ts";
import { type Confinement, confine } from "./confine.ts";
import { type Excess, findExcess } from "./measure-usage.ts";
import { imagesIn, withScratch } from "./scratch-folder.ts";

export const MAX_OUTPUT_BYTES = 10_000;
const WATCH_MS = 100;
/** How long the output may stay open after the program has ended. A process that left its group can hold it. */
const DRAIN_MS = 500;

export interface Invocation {
  path: string;
  args: string[];
  stdin?: string;
}

type Stop = Excess | "time" | "output";

/** Tiers B and C. Standard output and errors come back as one text, as a terminal would show them. */
export function runProgram({ path, args, stdin }: Invocation, limits: Confinement, signal: AbortSignal) {
  return withScratch(async (scratch) => {
    signal.throwIfAborted();
    const line = confine(path, args, scratch, limits);
    const { child, kill } = spawnGroup(line.command, line.args, { cwd: scratch, env: {} });
    const over = new AbortController();
    let stoppedBy: Stop | undefined;
    let output = Buffer.alloc(0);

    function stop(reason: Stop) {
      stoppedBy ??= reason;
      kill();
    }
    function collect(chunk: Buffer) {
      const length = output.length + chunk.length;
      output = Buffer.concat([output, chunk], Math.min(length, MAX_OUTPUT_BYTES));
      if (length > MAX_OUTPUT_BYTES) stop("output");
    }
    async function watch(pid: number) {
      while (!over.signal.aborted) {
        await pause(WATCH_MS, over.signal);
        const excess = !over.signal.aborted && (await findExcess(pid, scratch, limits.memoryMb));
        if (excess) return stop(excess);
      }
    }

    const timer = setTimeout(() => stop("time"), limits.seconds * 1000);
    signal.addEventListener("abort", kill, { signal: over.signal });
    child.stdout.on("data", collect);
    child.stderr.on("data", collect);
    child.on("close", () => over.abort());
    child.stdin.end(stdin);
    // A program that cannot be watched must not run on.
    if (child.pid) watch(child.pid).catch(kill);
    try {
      await once(child, "exit");
      clearTimeout(timer);
      await pause(DRAIN_MS, AbortSignal.any([over.signal, signal]));
    } finally {
      clearTimeout(timer);
      over.abort();
      child.stdout.destroy();
      child.stderr.destroy();
    }
    signal.throwIfAborted();

    // As a shell reports it, and bubblewrap does.
    const status = child.signalCode ? 128 + constants.signals[child.signalCode] : child.exitCode;
    if (status === 128 + constants.signals.SIGXCPU) stoppedBy ??= "time";
    if (status === 128 + constants.signals.SIGXFSZ) stoppedBy ??= "files";
    return { output: output.toString(), status, stoppedBy, images: stoppedBy ? [] : await imagesIn(scratch) };
  });
}
