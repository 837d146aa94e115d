import { eq } from "drizzle-orm";
import { bots } from "../../db/schema/index.ts";
import { pause } from "../alarm.ts";
import { logFailure } from "../log-failure.ts";
import { type Platform, PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import { createInbox } from "./create-inbox.ts";

const LONGEST_WAIT_MS = 5 * 60_000;
const STABLE_AFTER_MS = 10 * 60_000;

/** What the last process knew of its bots ended with it. */
export async function forgetBotStates({ db }: Services) {
  await db.update(bots).set({ state: "connecting", problem: null });
}

/** Keeps a platform's bot connected, and its state in the database, until `shutdown`. It never rejects. */
export async function superviseBot(services: Services, platform: Platform, shutdown: AbortSignal) {
  const { db, log } = services;
  let failures = 0;

  while (!shutdown.aborted) {
    const change = watchForChange(services, platform.id);
    const signal = AbortSignal.any([shutdown, change.signal]);
    const started = Date.now();
    try {
      await change.ready;
      await connect(services, platform, signal, shutdown);
    } catch (error) {
      if (signal.aborted) continue;
      const explained = error instanceof PlatformError;
      if (explained) log.warn(error.message);
      else logFailure(log, `The ${platform.label} bot`, error);
      const problem = explained
        ? error.message
        : "The connection failed unexpectedly. Troupe's log has the cause.";
      await db
        .update(bots)
        .set({ state: "failed", problem })
        .where(eq(bots.platform, platform.id))
        .catch((cause) => logFailure(log, "Saving the bot's state", cause));

      failures = Date.now() - started > STABLE_AFTER_MS ? 1 : failures + 1;
      await pause(waitAfter(error, failures), signal);
    } finally {
      change.close();
    }
  }
}

/** A nudge also comes when the database is back from an outage, and that must not cost the bot its session. */
function watchForChange({ db, events }: Services, platform: string) {
  const changed = new AbortController();
  const read = async () => {
    const [bot] = await db.select({ revision: bots.revision }).from(bots).where(eq(bots.platform, platform));
    return bot?.revision ?? 0;
  };
  const ready = read();
  const check = async () => {
    if ((await ready) !== (await read())) changed.abort();
  };
  // A check that fails is repeated at the next nudge.
  const close = events.subscribe(`bot:${platform}`, () => check().catch(() => {}));
  return { signal: changed.signal, ready, close };
}

function waitAfter(error: unknown, failures: number) {
  const backOff = Math.min(1000 * 2 ** failures, LONGEST_WAIT_MS);
  if (!(error instanceof PlatformError)) return backOff;
  // A refused token stays refused, and a platform punishes a client that keeps trying it.
  return error.retryable ? Math.max(backOff, error.retryAfterMs ?? 0) : Infinity;
}

async function connect(services: Services, platform: Platform, signal: AbortSignal, shutdown: AbortSignal) {
  const save = (set: Partial<typeof bots.$inferInsert>) =>
    services.db
      .insert(bots)
      .values({ platform: platform.id, ...set })
      .onConflictDoUpdate({ target: bots.platform, set });

  const token = await services.platforms.token(platform.id);
  await save({ state: token ? "connecting" : "off", problem: null });
  if (!token) return pause(Infinity, signal);

  // Only for the invite link and the warnings. Whether the bot can work is for the connection itself to say.
  const profile = await platform.inspect(token, signal).catch(() => null);
  if (profile)
    await save({ name: profile.name, inviteUrl: profile.inviteUrl, warnings: profile.warnings ?? [] });

  const inbox = createInbox(services, platform.id, shutdown);
  await platform.listen(token, inbox, signal).finally(inbox.drained);
}
