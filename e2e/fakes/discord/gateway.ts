import { randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { type Shard, Sharding, shardOf } from "./sharding.ts";
import { INTENTS, type World } from "./world.ts";

const OP = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, invalidSession: 9, hello: 10, ack: 11 };
const PRIVILEGED = ["messageContent", "members", "presences"] as const;

interface Session {
  id: string;
  intents: number;
  shard: Shard;
  /** Every event so far, for a resume to replay. An event's sequence number is its place here, from 1. */
  events: object[];
  socket?: WebSocket;
}

interface Packet {
  op: number;
  d: { token?: string; intents?: number; shard?: unknown; session_id?: string; seq?: number } | null;
}

export class Gateway {
  /** The intents of every attempt to start a session, refused ones included. */
  readonly identifies: number[] = [];
  /** Runs between READY and the servers that it promised. */
  afterReady: (() => void) | undefined;
  readonly sharding = new Sharding();
  readonly #sessions = new Map<string, Session>();
  readonly #sockets: WebSocketServer;
  readonly #world: World;

  constructor(world: World, server: Server) {
    this.#world = world;
    this.#sockets = new WebSocketServer({ server, maxPayload: 4096, verifyClient: () => !world.down });
    this.#sockets.on("connection", (socket) => this.#greet(socket));
    world.on("dispatch", ({ name, intent, serverId, data }) => {
      for (const session of this.#sessions.values()) {
        if (shardOf(serverId, session.shard[1]) !== session.shard[0]) continue;
        if (!intent || session.intents & INTENTS[intent]) this.#send(session, name, data(session.intents));
      }
    });
  }

  get url(): string {
    return this.#world.origin.replace("http", "ws");
  }

  /** How many sessions have an open connection. */
  get connections(): number {
    return [...this.#sessions.values()].filter((session) => session.socket).length;
  }

  /** The shard of each open connection, such as "0/2", in order. */
  get shards(): string[] {
    return [...this.#sessions.values()]
      .flatMap(({ socket, shard }) => (socket ? shard.join("/") : []))
      .sort();
  }

  /** Closes every connection with a close code, or without one cuts it as a failing network would. */
  drop({ resume = true, code }: { resume?: boolean; code?: number } = {}): void {
    for (const session of this.#sessions.values()) session.socket = undefined;
    if (!resume) this.#sessions.clear();
    for (const socket of this.#sockets.clients) {
      if (code) socket.close(code);
      else socket.terminate();
    }
  }

  #greet(socket: WebSocket): void {
    socket.on("error", () => socket.terminate());
    socket.on("close", (code) => {
      const session = this.#sessionOn(socket);
      if (!session) return;
      session.socket = undefined;
      if (code === 1000 || code === 1001) this.#sessions.delete(session.id);
      this.#world.emit("changed");
    });
    socket.on("message", (raw) => {
      this.#receive(socket, String(raw));
      this.#world.emit("changed");
    });
    socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 41_250 } }));
  }

  #receive(socket: WebSocket, raw: string): void {
    const packet = parsePacket(raw);
    const authenticates = packet?.op === OP.identify || packet?.op === OP.resume;
    if (!packet) socket.close(4002, "Error while decoding payload.");
    else if (packet.op === OP.heartbeat) socket.send(JSON.stringify({ op: OP.ack }));
    else if (authenticates && this.#sessionOn(socket)) socket.close(4005, "Already authenticated.");
    else if (authenticates && packet.d?.token !== this.#world.token)
      socket.close(4004, "Authentication failed.");
    else if (packet.op === OP.identify) this.#identify(socket, packet.d?.intents, packet.d?.shard);
    else if (packet.op === OP.resume) this.#resume(socket, packet.d?.session_id ?? "", packet.d?.seq ?? 0);
    else if (!this.#sessionOn(socket)) socket.close(4003, "Not authenticated.");
  }

  #identify(socket: WebSocket, intents = -1, asked: unknown = [0, 1]): void {
    const world = this.#world;
    this.identifies.push(intents);
    if (intents < 0 || intents >= 1 << 26) {
      socket.close(4013, "Invalid intent(s).");
      return;
    }
    if (PRIVILEGED.some((name) => intents & INTENTS[name] && !world.intents[name])) {
      socket.close(4014, "Disallowed intent(s).");
      return;
    }
    const shard = this.sharding.admit(asked, [...world.servers.keys()]);
    if (!Array.isArray(shard)) {
      if (shard === "too soon") socket.send(JSON.stringify({ op: OP.invalidSession, d: false }));
      else socket.close(shard.code, shard.reason);
      return;
    }
    const servers = () => [...world.servers.values()].filter(({ id }) => shardOf(id, shard[1]) === shard[0]);
    const session: Session = { id: randomUUID(), intents, shard, events: [], socket };
    this.#sessions.set(session.id, session);
    this.#send(session, "READY", {
      v: 10,
      user: world.userPayload(world.bot.id),
      guilds: servers().map(({ id }) => ({ id, unavailable: true })),
      shard,
      session_id: session.id,
      resume_gateway_url: this.url,
      application: world.applicationPayload(),
    });
    this.afterReady?.();
    for (const server of intents & INTENTS.servers ? servers() : []) {
      const { name, data } = server.arrival(Boolean(intents & INTENTS.presences));
      this.#send(session, name, data);
    }
  }

  #resume(socket: WebSocket, sessionId: string, sequence: number): void {
    const session = this.#sessions.get(sessionId);
    if (!session) socket.send(JSON.stringify({ op: OP.invalidSession, d: false }));
    else if (sequence > session.events.length) socket.close(4007, "Invalid seq.");
    else {
      session.socket = socket;
      for (const event of session.events.slice(sequence)) socket.send(JSON.stringify(event));
      this.#send(session, "RESUMED", {});
    }
  }

  #send(session: Session, name: string, data: object): void {
    const event = { op: OP.dispatch, t: name, s: session.events.length + 1, d: data };
    session.events.push(event);
    session.socket?.send(JSON.stringify(event));
  }

  #sessionOn(socket: WebSocket): Session | undefined {
    return [...this.#sessions.values()].find((session) => session.socket === socket);
  }
}

function parsePacket(raw: string): Packet | undefined {
  try {
    return JSON.parse(raw);
  } catch {
    return undefined;
  }
}
