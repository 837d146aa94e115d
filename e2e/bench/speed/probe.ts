// Loaded with `--import` into a process that is being measured, which answers questions about itself on a socket.
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { Session } from "node:inspector/promises";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { writeHeapSnapshot } from "node:v8";

const socket = process.env.PROBE_SOCKET;
// The processes and threads that this one starts are left alone.
delete process.env.PROBE_SOCKET;
delete process.env.NODE_OPTIONS;

const RESOLUTION_MS = 5;
const delay = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
const inspector = new Session();

const QUESTIONS = {
  memory: () => ({
    rss: process.memoryUsage.rss(),
    cpuMs: Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1000,
  }),
  async heap() {
    await inspector.post("HeapProfiler.collectGarbage");
    return process.memoryUsage().heapUsed;
  },
  watchLoop() {
    delay.reset();
    return delay.enable();
  },
  loopDelay() {
    delay.disable();
    const beyondTick = (ns: number) => Math.max(0, ns / 1e6 - RESOLUTION_MS);
    return { p99: beyondTick(delay.percentile(99)), max: beyondTick(delay.max) };
  },
  async startProfile() {
    await inspector.post("Profiler.enable");
    await inspector.post("Profiler.setSamplingInterval", { interval: 250 });
    return inspector.post("Profiler.start");
  },
  async saveProfile(file: string) {
    writeFileSync(file, JSON.stringify((await inspector.post("Profiler.stop")).profile));
  },
  saveHeap: (file: string) => writeHeapSnapshot(file),
};

export type Questions = typeof QUESTIONS;

if (socket) {
  inspector.connect();
  createServer(async (request, response) => {
    const [, question, argument] = (request.url ?? "").split("/").map(decodeURIComponent);
    response.end(JSON.stringify((await QUESTIONS[question](argument)) ?? null));
  })
    // A command that is run beside the measured process finds the socket taken.
    .on("error", () => {})
    .listen(socket)
    .unref();
}
