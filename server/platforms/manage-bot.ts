import { and, desc, eq, sql } from "drizzle-orm";
import { bots, channels, conversations, messages, outbox, runs, spaces } from "../../db/schema/index.ts";
import { requireOwner } from "../accounts/actor.ts";
import { TroupeError } from "../errors.ts";
import type { Caller } from "../services.ts";
import { isOpen } from "../spaces/find-space.ts";
import type { BotTokenInput } from "./bot-schemas.ts";
import { botStatus } from "./bot-status.ts";

const OFF = { state: "off" as const, problem: null, shards: [], gateways: [] };

export function listPlatforms({ actor, platforms }: Caller) {
  requireOwner(actor);
  return platforms.all.map(({ platform }) => ({ platform: platform.id, label: platform.label }));
}

export async function getBot(caller: Caller, { platform }: { platform: string }) {
  const { db, actor, platforms } = caller;
  requireOwner(actor);
  const { variable, platform: adapter } = platforms.get(platform);
  const [bot] = await db.select().from(bots).where(eq(bots.platform, platform));
  const hasToken = Boolean(variable.value || bot?.encryptedToken);
  return {
    platform,
    label: adapter.label,
    setup: adapter.setup,
    hasToken,
    lockedBy: variable.value ? variable.name : null,
    ...(hasToken ? await botStatus(db, platform) : OFF),
    warnings: hasToken ? (bot?.warnings ?? []) : [],
    name: hasToken ? (bot?.name ?? null) : null,
    inviteUrl: hasToken ? (bot?.inviteUrl ?? null) : null,
    accepted: await db.$count(spaces, and(eq(spaces.platform, platform), isOpen)),
    latest: await latestExchange(caller, platform),
  };
}

/** Lets set-up confirm, as it happens, that a message came in and its reply went out. */
async function latestExchange({ db }: Caller, platform: string) {
  const [latest] = await db
    .select({
      runId: runs.id,
      at: runs.createdAt,
      state: runs.state,
      authorName: messages.authorName,
      channelName: channels.name,
      delivery: outbox.state,
      reason: runs.reason,
      deliveryProblem: outbox.problem,
    })
    .from(runs)
    .innerJoin(
      conversations,
      and(eq(conversations.id, runs.conversationId), eq(conversations.platform, platform)),
    )
    .innerJoin(messages, eq(messages.id, runs.triggerId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .orderBy(desc(runs.seq))
    .limit(1);
  return latest ?? null;
}

/** A token that the platform refuses is not saved. One that lacks an intent is, and the bot's state says so. */
export async function connectBot(caller: Caller, { platform, token }: BotTokenInput, signal: AbortSignal) {
  const profile = await unlockedPlatform(caller, platform).inspect(token, signal);
  const { name, inviteUrl, problems, warnings = [] } = profile;
  await changeBot(caller, platform, {
    encryptedToken: caller.vault.encrypt(token),
    name,
    inviteUrl,
    warnings,
  });
  return { name, inviteUrl, problems, warnings };
}

export async function disconnectBot(caller: Caller, { platform }: { platform: string }) {
  unlockedPlatform(caller, platform);
  await changeBot(caller, platform, { encryptedToken: null });
}

/** For after the owner has mended something on the platform's side. */
export async function reconnectBot(caller: Caller, { platform }: { platform: string }) {
  requireOwner(caller.actor);
  caller.platforms.get(platform);
  await changeBot(caller, platform, {});
}

function unlockedPlatform({ actor, platforms }: Caller, id: string) {
  requireOwner(actor);
  const { platform, variable } = platforms.get(id);
  if (variable.value)
    throw new TroupeError("forbidden", `${variable.name} sets this token. Change it there.`);
  return platform;
}

function changeBot({ db, events }: Caller, platform: string, changes: Partial<typeof bots.$inferInsert>) {
  const set = { ...changes, state: "connecting", problem: null, changedAt: sql`now()` } as const;
  return db.transaction(async (tx) => {
    await tx
      .insert(bots)
      .values({ platform, ...set, revision: 1 })
      .onConflictDoUpdate({ target: bots.platform, set: { ...set, revision: sql`${bots.revision} + 1` } });
    await events.publish(tx, `bot:${platform}`);
  });
}
