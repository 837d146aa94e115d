import { type Logger, pino } from "pino";
import type { Config, LogFormat, LogLevel } from "../server/config.ts";
import { ErrorSummary, withoutHearsay } from "../server/monitoring/describe-error.ts";
import { hideSecrets, keepOutOfLogs } from "../server/monitoring/hide-secrets.ts";

interface Entry extends Record<string, unknown> {
  time: string;
  level: string;
  msg: string;
  err?: ErrorSummary;
}

/** It goes to standard error, which leaves standard output to results. */
export function createLog(
  level: LogLevel = "warn",
  write: (text: string) => void = console.error,
  format: LogFormat = "text",
): Logger {
  const summarise = (error: unknown) => (error instanceof ErrorSummary ? error : new ErrorSummary(error));
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: summarise, error: summarise },
      hooks: {
        logMethod([first, ...rest], method) {
          // Given no message, pino would take the error's own, unread.
          const isBare = typeof first !== "string" && rest[0] === undefined;
          Reflect.apply(method, this, isBare ? [first, "Something failed"] : [first, ...rest]);
        },
      },
    },
    { write: (line) => write((format === "json" ? JSON.stringify : readable)(cleanEntry(line))) },
  );
}

/** The log that these settings ask for. It will show none of their secrets. */
export function logFor(config: Config, write?: (text: string) => void): Logger {
  const { secret, ownerPassword, apiKey, metricsKey, model, discord, telegram } = config;
  const tokens = [model.key, discord.token, discord.clientSecret, telegram?.token];
  const databasePassword = URL.parse(config.databaseUrl ?? "")?.password;
  for (const one of [secret, ownerPassword, apiKey, metricsKey, databasePassword, ...tokens])
    keepOutOfLogs(one);
  return createLog(config.logLevel, write, config.logFormat);
}

function cleanEntry(line: string): Entry {
  const hide = (_: string, value: unknown) => (typeof value === "string" ? hideSecrets(value) : value);
  const { time, level, msg = "", error, err = error, ...fields } = JSON.parse(line, hide);
  // A warning is about the world, and its cause says enough. An error is a bug, which needs its stack.
  if (err && level !== "error" && level !== "fatal") err.frames = [];
  return { time, level, msg: withoutHearsay(String(msg)), ...fields, err };
}

function readable({ time, level, msg, err, ...fields }: Entry): string {
  const details = Object.entries(fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  // Indented, so that no part of a message can pass for an entry of its own.
  const line = [time, level.toUpperCase(), msg.replaceAll("\n", "\n  "), ...details].join(" ");
  return err ? [`${line}: ${err.causes.join(" ← ")}`, ...err.frames].join("\n") : line;
}
