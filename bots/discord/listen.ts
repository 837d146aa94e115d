import type { APIGatewayBotInfo } from "discord.js";
import type { Inbox } from "../../server/runs/inbox.ts";
import { PlatformError } from "../../server/runs/platform.ts";
import type { DiscordApi } from "./api.ts";
import { toPlatformError } from "./errors.ts";
import { EventFeed } from "./event-feed.ts";
import { readApplication } from "./identity.ts";
import { intentsFor } from "./intents.ts";
import { readGateway, wholeBot } from "./sharding.ts";
import { stayConnected } from "./stay-connected.ts";
import type { Link } from "./webhooks.ts";

/** Discord resets the token of a bot that uses up its daily sessions, so the last few are left alone. */
const SPARE_SESSIONS = 10;

export async function listen(
  link: Link,
  inbox: Inbox,
  signal: AbortSignal,
  shard = wholeBot(),
): Promise<void> {
  const { api } = link;
  const ended = new AbortController();
  const running = AbortSignal.any([signal, ended.signal]);
  const feed = new EventFeed({ ...link, inbox, signal: running, onFailure: (error) => ended.abort(error) });
  try {
    const application = await readApplication(api, running);
    await stayConnected(
      {
        token: api.token,
        intents: intentsFor(application),
        shard,
        findGateway: () => findGateway(api, running),
        onEvent: (event) => feed.push(event),
        onInterrupted: () => feed.push({ t: "INTERRUPTED" }),
        onSound: () => feed.push({ t: "SOUND", at: new Date() }),
      },
      running,
    );
    running.throwIfAborted();
  } catch (error) {
    if (!signal.aborted) throw toPlatformError(ended.signal.reason ?? error);
  } finally {
    ended.abort();
  }
}

async function findGateway(api: DiscordApi, signal: AbortSignal): Promise<APIGatewayBotInfo> {
  const gateway = await readGateway(api, signal);
  const { remaining, reset_after } = gateway.session_start_limit;
  if (remaining > SPARE_SESSIONS) return gateway;
  throw new PlatformError(
    "The bot has connected too often today and must wait for Discord's limit to reset. Check that no other program uses its token.",
    { retryable: true, retryAfterMs: reset_after },
  );
}
