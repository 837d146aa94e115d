import { setTimeout as sleep } from "node:timers/promises";
import type { SessionInfo, WebSocketShard } from "@discordjs/ws";
import type { APIGatewayBotInfo, GatewayDispatchPayload } from "discord.js";

export interface ConnectionOptions {
  token: string;
  intents: number;
  gateway: APIGatewayBotInfo;
  shard: { index: number; count: number };
  /** The session to resume. Without one, a new session is started. */
  session: SessionInfo | null;
  onEvent(event: GatewayDispatchPayload): void;
  /** Discord has answered a heartbeat. */
  onAlive(): void;
}

export interface ConnectionEnd {
  session: SessionInfo | null;
  code?: number;
  error?: Error;
}

/** What is needed of the `ws` socket inside a shard. */
interface Socket {
  on(event: "error", listener: () => void): void;
  terminate(): void;
}

const CLOSE_GRACE_MS = 1000;

/**
 * Holds one gateway connection until it ends or `signal` fires.
 *
 * discord.js's shard does the protocol. Left alone it would also reconnect: twice a second without end, even
 * after being destroyed in mid-handshake, and with errors that nobody can catch. So a shard is used only once.
 */
export async function connectOnce(options: ConnectionOptions, signal: AbortSignal): Promise<ConnectionEnd> {
  const ws = await import("@discordjs/ws");
  const { token, intents, gateway } = options;
  let { session } = options;
  if (signal.aborted) return { session };

  const ended = Promise.withResolvers<ConnectionEnd>();
  let over = false;
  const end = (cause: Omit<ConnectionEnd, "session">) => {
    over = true;
    ended.resolve({ session, ...cause });
  };
  const shard = new ws.WebSocketShard(
    {
      options: {
        ...ws.DefaultWebSocketManagerOptions,
        token,
        intents,
        gatewayInformation: gateway,
        shardCount: options.shard.count,
      },
      // A shard asks for this before it opens a socket, so an answer that never comes retires it.
      retrieveSessionInfo: () => (over ? new Promise(() => {}) : session),
      updateSessionInfo: (_, update) => {
        session = update;
      },
      // The caller has waited, with no socket open for Discord to time out.
      waitForIdentify: async () => {},
    },
    options.shard.index,
  );
  const abort = () => end({});
  signal.addEventListener("abort", abort);
  shard.on(ws.WebSocketShardEvents.Dispatch, ({ data }) => options.onEvent(data));
  shard.on(ws.WebSocketShardEvents.HeartbeatComplete, () => options.onAlive());
  shard.on(ws.WebSocketShardEvents.Closed, end);
  shard.on(ws.WebSocketShardEvents.Error, end);
  shard.connect().catch((error) => end({ error }));

  const result = await ended.promise;
  signal.removeEventListener("abort", abort);
  // A normal close shows the bot as offline at once, but forfeits the session.
  await close(shard, signal.aborted ? ws.CloseCodes.Normal : ws.CloseCodes.Resuming);
  return result;
}

async function close(shard: WebSocketShard, code: number): Promise<void> {
  // A shard abandons a socket that is still opening, with no listener for its errors, and has no way to cut it.
  const socket: Socket | null = Reflect.get(shard, "connection");
  socket?.on("error", () => {});
  await Promise.race([shard.destroy({ code }), sleep(CLOSE_GRACE_MS)]);
  socket?.terminate();
}
