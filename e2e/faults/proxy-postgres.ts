import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Postgres } from "./own-postgres.ts";

/** A server that others use too must stay up, so only the connections through this loopback proxy are cut. */
export async function proxyPostgres(serverUrl: string): Promise<Postgres> {
  const url = new URL(serverUrl);
  const target = { host: url.hostname, port: Number(url.port || 5432), noDelay: true };
  const sockets = new Set<Socket>();
  let isAway = false;

  function pipe(from: Socket, to: Socket) {
    sockets.add(from);
    from.on("error", () => {});
    from.on("close", () => {
      sockets.delete(from);
      to.destroy();
    });
    from.pipe(to);
  }
  const server = createServer({ noDelay: true }, (client) => {
    if (isAway) return void client.resetAndDestroy();
    const upstream = connect(target);
    pipe(client, upstream);
    pipe(upstream, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  function cut() {
    isAway = true;
    for (const socket of sockets) socket.destroy();
  }
  return {
    url: url.href,
    fault: "Postgres cut off",
    async interrupt(forMs) {
      cut();
      await sleep(forMs);
      isAway = false;
    },
    async [Symbol.asyncDispose]() {
      cut();
      await once(server.close(), "close");
    },
  };
}
