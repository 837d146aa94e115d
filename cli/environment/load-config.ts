import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { type Config, LOG_FORMATS, LOG_LEVELS } from "../../server/config.ts";
import { TroupeError } from "../../server/errors.ts";
import { PROVIDER_KINDS } from "../../server/models/provider-kinds.ts";
import { readEnvFile } from "./env-file.ts";
import { parseRoles, ROLES_RULE } from "./read-roles.ts";

const trimmed = z.string().trim();

const wholeNumber = (min: number, max: number, error: string) =>
  trimmed.regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));

const oneOf = <const Values extends readonly string[]>(values: Values) =>
  trimmed.toLowerCase().pipe(z.enum(values, `must be one of ${values.join(", ")}`));

const webAddress = (example: string) =>
  z
    .url({ protocol: /^https?$/, error: `must be a full address, such as ${example}` })
    .transform((url) => url.replace(/\/+$/, ""));

/** Goes into a header, where anything else would fail with an error that quotes the key. */
const token = trimmed.regex(/^[ -~]+$/, "holds a line break or an unusual character. Copy it again");

const variables = z.object({
  PORT: wholeNumber(0, 65_535, "must be a number from 0 to 65535, such as 3000").default(3000),
  HOST: trimmed.transform((host) => host.replace(/^\[(.*)\]$/, "$1")).default("127.0.0.1"),
  TROUPE_URL: webAddress("https://troupe.example.com")
    .transform((url) => new URL(url))
    .refine((url) => url.href === `${url.origin}/`, "must have no path: give Troupe a host name of its own")
    .optional(),
  TROUPE_DATA_DIR: trimmed.default(".troupe"),
  DATABASE_URL: trimmed
    .regex(/^postgres(ql)?:\/\//, "must look like postgres://user:password@host:5432/database")
    .optional(),
  TROUPE_DATABASE_POOL: wholeNumber(2, 1000, "must be a number of connections from 2 to 1000").optional(),
  TROUPE_ROLE: trimmed.refine(parseRoles, ROLES_RULE).transform(parseRoles).optional(),
  TROUPE_SECRET: trimmed.optional(),
  TROUPE_BACKUPS_KEPT: wholeNumber(
    0,
    3650,
    "must be a number of daily backups, such as 7, or 0 for none",
  ).optional(),
  TROUPE_BACKUP_BEFORE_MIGRATION: oneOf(["on", "off"])
    .transform((value) => value === "on")
    .optional(),
  TROUPE_OWNER_PASSWORD: z.string().optional(),
  TROUPE_API_KEY: token.optional(),
  TROUPE_METRICS_KEY: token.optional(),
  TROUPE_MODEL_PROVIDER: oneOf(PROVIDER_KINDS).optional(),
  TROUPE_MODEL_URL: webAddress("http://127.0.0.1:11434/v1").optional(),
  TROUPE_MODEL: trimmed.optional(),
  TROUPE_MODEL_KEY: token.optional(),
  TROUPE_MODEL_CONTEXT: wholeNumber(1, 100_000_000, "must be a number of tokens, such as 32768").optional(),
  TROUPE_EMBEDDINGS: oneOf(["local", "off"]).optional(),
  HF_ENDPOINT: webAddress("https://huggingface.co").optional(),
  DISCORD_TOKEN: token.optional(),
  DISCORD_API_URL: webAddress("https://discord.com/api").optional(),
  DISCORD_SHARDS: wholeNumber(1, 4096, "must be a number of shards from 1 to 4096, such as 4").optional(),
  DISCORD_CLIENT_ID: token.optional(),
  DISCORD_CLIENT_SECRET: token.optional(),
  TELEGRAM_TOKEN: token.optional(),
  TELEGRAM_API_URL: webAddress("https://api.telegram.org").optional(),
  TROUPE_LOG_LEVEL: oneOf(LOG_LEVELS).optional(),
  TROUPE_LOG_FORMAT: oneOf(LOG_FORMATS).optional(),
});

export const VARIABLE_NAMES = Object.keys(variables.shape);

export type Environment = Record<string, string | undefined>;

/** Reads the environment, and under it the folder's `.env`. A refusal never repeats a value. */
export function loadConfig(env: Environment = process.env, folder = process.cwd()): Config {
  return parseConfig(env, folder, readEnvFile(join(folder, ".env"), VARIABLE_NAMES));
}

export function parseConfig(env: Environment, folder: string, fromFile: Environment = {}): Config {
  const parsed = variables.safeParse({ ...withoutEmpty(fromFile), ...withoutEmpty(env) });
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`);
    throw new TroupeError("invalid", problems.join(" "));
  }

  const set = parsed.data;
  return {
    port: set.PORT,
    ownPort: env.PORT?.trim() ? set.PORT : undefined,
    roles: set.TROUPE_ROLE,
    host: set.HOST,
    publicUrl: set.TROUPE_URL?.origin,
    // No shell has been there to expand a "~" that comes from the file.
    dataDir: resolve(folder, set.TROUPE_DATA_DIR.replace(/^~(?=$|[/\\])/, homedir)),
    databaseUrl: set.DATABASE_URL,
    databasePool: set.TROUPE_DATABASE_POOL,
    secret: set.TROUPE_SECRET,
    backupsKept: set.TROUPE_BACKUPS_KEPT,
    backupBeforeMigration: set.TROUPE_BACKUP_BEFORE_MIGRATION,
    ownerPassword: set.TROUPE_OWNER_PASSWORD,
    apiKey: set.TROUPE_API_KEY,
    metricsKey: set.TROUPE_METRICS_KEY,
    model: {
      provider: set.TROUPE_MODEL_PROVIDER,
      url: set.TROUPE_MODEL_URL,
      id: set.TROUPE_MODEL,
      key: set.TROUPE_MODEL_KEY,
      contextWindow: set.TROUPE_MODEL_CONTEXT,
    },
    discord: {
      token: set.DISCORD_TOKEN,
      apiUrl: set.DISCORD_API_URL,
      shards: set.DISCORD_SHARDS,
      clientId: set.DISCORD_CLIENT_ID,
      clientSecret: set.DISCORD_CLIENT_SECRET,
    },
    telegram: { token: set.TELEGRAM_TOKEN, apiUrl: set.TELEGRAM_API_URL },
    embeddings: set.TROUPE_EMBEDDINGS,
    modelHubUrl: set.HF_ENDPOINT,
    logLevel: set.TROUPE_LOG_LEVEL,
    logFormat: set.TROUPE_LOG_FORMAT,
  };
}

function withoutEmpty(env: Environment): Environment {
  return Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim()));
}
