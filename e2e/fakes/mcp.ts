import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, type IncomingHttpHeaders, request } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/** The protocol's own reference server. */
export const REFERENCE_SERVER = fileURLToPath(
  new URL("../../node_modules/@modelcontextprotocol/server-everything/dist/index.js", import.meta.url),
);

/**
 * The reference server over Streamable HTTP. It would listen on every interface, so it gets a socket file instead,
 * behind a loopback front that records requests and can play faults.
 */
export async function startReferenceServer() {
  const folder = await mkdtemp(join(tmpdir(), "troupe-mcp-"));
  const socketPath = join(folder, "socket");
  const child = spawn(process.execPath, [REFERENCE_SERVER, "streamableHttp"], {
    env: { NODE_ENV: "test", PORT: socketPath },
    stdio: ["ignore", "ignore", "pipe"],
  });
  await once(child.stderr, "data");

  const front = createServer(async (incoming, response) => {
    const { method, headers } = incoming;
    const body = await text(incoming);
    fake.requests.push({ headers, body });
    if (fake.fault) return void response.writeHead(fake.fault, { location: "/elsewhere" }).end();
    if (fake.forgotten.has(headers["mcp-session-id"])) return void response.writeHead(404).end();
    const passed = request({ socketPath, path: "/mcp", method, headers }, (answer) => {
      response.writeHead(answer.statusCode ?? 500, answer.headers).flushHeaders();
      answer.on("data", (chunk) => response.write(fake.rewrite(String(chunk))));
      answer.on("close", () => response.end());
    });
    passed.on("error", () => response.destroy()).end(body);
  });
  await once(front.listen(0, "127.0.0.1"), "listening");

  const fake = {
    url: `http://127.0.0.1:${(front.address() as AddressInfo).port}/mcp`,
    requests: [] as { headers: IncomingHttpHeaders; body: string }[],
    /** The status of every answer, while it is set. */
    fault: 0,
    /** Sessions that it no longer knows, as after a restart. */
    forgotten: new Set<unknown>(),
    rewrite: (answer: string) => answer,
    received: (method: string) => fake.requests.filter(({ body }) => body.includes(`"method":"${method}"`)),
    async close() {
      child.kill("SIGKILL");
      front.close().closeAllConnections();
      await rm(folder, { recursive: true, force: true });
    },
  };
  return fake;
}
