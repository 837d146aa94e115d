import { format, stripVTControlCharacters } from "node:util";
import type { Logger } from "pino";
import { withoutQuoted } from "../server/monitoring/describe-error.ts";

const LEVELS = { debug: "debug", log: "debug", info: "debug", warn: "warn", error: "error" } as const;

/**
 * Next, next-auth and Node itself print an error with all its properties, such as a query's parameters. Until the
 * result is disposed of, what they print goes through the log.
 */
export function captureConsole(log: Logger, dev = false): Disposable {
  const before = { ...console };
  // A developer needs Next's reports whole, but not on standard output, which is for results.
  if (dev) console.log = console.error;
  for (const [method, level] of dev ? [] : Object.entries(LEVELS)) {
    const print = (...parts: unknown[]) => {
      const err = parts.find((part) => part instanceof Error);
      const words = stripVTControlCharacters(format(...parts.filter((part) => Object(part) !== part)));
      log[level]({ err }, withoutQuoted(words).trim() || "A library reported");
    };
    Object.assign(console, { [method]: print });
  }

  function onCrash(err: unknown) {
    // Next has a listener too, which prints the error and goes on.
    if (process.listenerCount("uncaughtException") > 1) return;
    log.fatal({ err }, "Troupe crashed");
    process.exit(1);
  }
  process.on("uncaughtException", onCrash);

  return {
    [Symbol.dispose]() {
      Object.assign(console, before);
      process.off("uncaughtException", onCrash);
    },
  };
}
