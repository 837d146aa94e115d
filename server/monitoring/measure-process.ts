import { Counter, Gauge, Histogram, Registry } from "prom-client";

const TICK_MS = 50;

/**
 * Memory, processor and event loop. prom-client's own set fails `promtool check metrics`, and each scrape resets its
 * event-loop figures, so that two scrapers would each see half.
 */
export function measureProcess(): Registry {
  const registry = new Registry();
  const registers = [registry];
  const gauge = (name: string, help: string, read: () => number) => {
    const made: Gauge = new Gauge({ name, help, registers, collect: () => made.set(read()) });
  };
  gauge("process_resident_memory_bytes", "Memory in use, with all threads.", process.memoryUsage.rss);
  gauge("process_start_time_seconds", "When the process started.", () => performance.timeOrigin / 1000);
  gauge("nodejs_heap_size_used_bytes", "The main thread's heap.", () => process.memoryUsage().heapUsed);
  new Counter({
    name: "process_cpu_seconds_total",
    help: "Processor time used.",
    registers,
    collect() {
      const { user, system } = process.cpuUsage();
      this.reset();
      this.inc((user + system) / 1e6);
    },
  });

  const delays = new Histogram({
    name: "troupe_event_loop_delay_seconds",
    help: `How late a timer of ${TICK_MS} ms fired, since the first scrape.`,
    buckets: [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 5],
    registers,
  });
  let last = performance.now();
  setInterval(() => {
    const now = performance.now();
    delays.observe(Math.max(0, now - last - TICK_MS) / 1000);
    last = now;
  }, TICK_MS).unref();
  return registry;
}
