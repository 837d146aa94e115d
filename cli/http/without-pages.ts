import type { IncomingMessage, ServerResponse } from "node:http";
import type { Logger } from "pino";
import type { Config } from "../../server/config.ts";
import { TroupeError } from "../../server/errors.ts";
import type { WebRuntime } from "../../server/web-runtime.ts";
import { listen } from "./listen.ts";

const SERVED = ["/api/health", "/api/metrics"];

/** A process that has no dashboard can do its work on any port, so a busy one does not stop it. */
export async function listenBeside(config: Config, log: Logger) {
  try {
    return await listen({ ...config, port: config.ownPort ?? 0 }, log);
  } catch (error) {
    if (!(error instanceof TroupeError) || Object(error.cause).code !== "EADDRINUSE") throw error;
    const http = await listen({ ...config, port: 0 }, log);
    log.warn(`Port ${config.ownPort} is in use, so health and metrics are served on port ${http.port}.`);
    return http;
  }
}

/** All that a process without the web role answers. */
export function serveWithoutPages(web: WebRuntime) {
  return async ({ url = "/", method = "GET", headers }: IncomingMessage, response: ServerResponse) => {
    const [path = ""] = url.split("?");
    if (!SERVED.includes(path) || !["GET", "HEAD"].includes(method)) {
      response.writeHead(404, { "content-type": "text/plain; charset=utf-8", connection: "close" });
      response.end(
        `This Troupe process serves only ${SERVED.join(" and ")}. The dashboard and the API are on one with the web role.\n`,
      );
      return;
    }
    const fields = Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]);
    const answer = await web.handle(new Request(`http://localhost${url}`, { method, headers: fields }), null);
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    response.end(await answer.bytes());
  };
}
