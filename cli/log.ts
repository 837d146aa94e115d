import { type Logger, pino } from "pino";
import type { LogLevel } from "../server/config.ts";
import { oneLine, safeMessage } from "./output.ts";

const MAX_CAUSES = 5;

/** A log of readable lines. It goes to standard error, which leaves standard output to results. */
export function createLog(level: LogLevel = "warn", write = (text: string) => console.error(text)): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, error: describeError },
    },
    { write: (entry) => write(formatEntry(entry)) },
  );
}

function formatEntry(entry: string): string {
  const { time, level, msg = "", err, error, ...fields } = JSON.parse(entry);
  const details = Object.entries(fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  // Indented, so that no part of a message can pass for an entry of its own.
  const line = [time, level.toUpperCase(), String(msg).replaceAll("\n", "\n  "), ...details].join(" ");
  const failure = err ?? error;
  if (!failure) return line;
  // A warning is about the world, and its cause says enough. An error is a bug, which needs its stack.
  const frames = level === "error" || level === "fatal" ? failure.frames : [];
  return [`${line}: ${failure.causes.join(" ← ")}`, ...frames].join("\n");
}

/** Keeps messages and stack frames only: an error's other properties may hold a request with its key. */
function describeError(error: unknown): { causes: string[]; frames: string[] } {
  if (!(error instanceof Error)) return { causes: [oneLine(String(error))], frames: [] };
  const causes: string[] = [];
  for (let link: unknown = error; link instanceof Error && causes.length < MAX_CAUSES; link = link.cause) {
    causes.push(oneLine(safeMessage(link)));
  }
  return { causes, frames: error.stack?.replace(error.message, "").match(/^ +at .+$/gm) ?? [] };
}
