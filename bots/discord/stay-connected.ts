import { setTimeout as sleep } from "node:timers/promises";
import type { SessionInfo } from "@discordjs/ws";
import type { APIGatewayBotInfo } from "discord.js";
import type { Shard } from "../../server/runs/platform-shards.ts";
import { type ConnectionOptions, connectOnce } from "./connect-once.ts";
import { fatalClose, unreachable } from "./errors.ts";
import { REQUIRED_INTENTS } from "./intents.ts";

/** The pause before each attempt to restore a link. After the last, the caller's slower retries take over. */
const PAUSES_MS = [250, 500, 1000, 2000, 4000];
/** How often a busy link tells that it is sound. */
const SOUND_EVERY_MS = 10_000;
/** Not authenticated, invalid sequence, timed out: the session cannot be resumed. */
const SESSION_LOST = [4003, 4007, 4009];
/** Invalid shard, sharding required. */
const WRONG_SHARDS = [4010, 4011];
const DISALLOWED_INTENTS = 4014;

interface LinkOptions extends Pick<ConnectionOptions, "token" | "intents" | "onEvent"> {
  /** Asked before each new session, and throws when none may be started. */
  findGateway(): Promise<APIGatewayBotInfo>;
  shard: Shard;
  onInterrupted(): void;
  /** The link is sound, and every event so far has been passed on. */
  onSound(): void;
}

/** Keeps the gateway connected, resuming where it can, until `signal` fires or it has to throw. */
export async function stayConnected(options: LinkOptions, signal: AbortSignal): Promise<void> {
  let session: SessionInfo | null = null;
  let gateway: APIGatewayBotInfo | undefined;
  let pauses: number[] = [];
  let soundAt = Number.NEGATIVE_INFINITY;
  let live = false;
  let hasTurn = false;
  let { intents } = options;
  const { shard } = options;

  function endTurn() {
    if (hasTurn) shard.started();
    hasTurn = false;
  }

  function onAlive() {
    if (!live || performance.now() - soundAt < SOUND_EVERY_MS) return;
    soundAt = performance.now();
    options.onSound();
  }

  const onEvent: LinkOptions["onEvent"] = (event) => {
    if (event.t === "READY") endTurn();
    if (event.t === "READY" || event.t === "RESUMED") {
      live = true;
      pauses = [...PAUSES_MS];
    }
    options.onEvent(event);
    onAlive();
  };

  for (;;) {
    if (!gateway || !session) {
      await shard.waitToStart(signal);
      hasTurn = true;
      gateway = await options.findGateway().catch((error) => {
        endTurn();
        throw error;
      });
    }
    const end = await connectOnce({ ...options, intents, gateway, session, onEvent, onAlive }, signal);
    endTurn();
    if (signal.aborted) return;
    if (WRONG_SHARDS.includes(end.code ?? 0)) shard.outgrown();
    // An optional intent can be withdrawn at any time, and the bot can do without it.
    const fallsBack = end.code === DISALLOWED_INTENTS && intents !== REQUIRED_INTENTS;
    const fatal = !fallsBack && fatalClose(end.code);
    if (fatal) throw fatal;
    if (live) options.onInterrupted();
    live = false;

    if (fallsBack) {
      intents = REQUIRED_INTENTS;
      session = null;
      continue;
    }
    const pause = pauses.shift();
    if (!pause)
      throw unreachable(end.error?.message ?? `the gateway closed with code ${end.code}`, end.error);
    session = SESSION_LOST.includes(end.code ?? 0) ? null : end.session;
    await sleep(pause, undefined, { signal });
  }
}
