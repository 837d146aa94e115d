import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import type { Logger } from "pino";
import type { Config } from "../../server/config.ts";
import { TroupeError } from "../../server/errors.ts";
import { ApiError } from "../../server/openai-api/api-error.ts";
import { routedPath } from "./routed-path.ts";
import { type Refusal, screenRequest } from "./screen-request.ts";
import { securityHeaders } from "./security-headers.ts";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;
type Address = Pick<Config, "host" | "port" | "publicUrl">;

const NOT_READY = { status: 503, message: "Troupe is starting or stopping. Try again in a moment." };
const DRAIN_MS = 500;

/** Takes the port at once, and answers 503 until `open` gives it a handler. */
export async function listen({ host, port, publicUrl }: Address, log: Logger) {
  let handler: Handler | undefined;
  const secure = securityHeaders(publicUrl);

  // Idle connections outlive a proxy's usual minute, so that it never reuses one that is just closing.
  const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
    const path = routedPath(request.url ?? "/");
    secure(request, response, path);
    const refusal = screenRequest(request, response, path, publicUrl);
    if (refusal || !handler) return refuse(response, refusal ?? NOT_READY);
    handler(request, response).catch((err) => {
      log.error({ err }, "A request failed");
      if (response.headersSent) response.destroy();
      else refuse(response, { status: 500, message: "Something went wrong. Troupe's log has the cause." });
    });
  });
  await once(server.listen(port, host), "listening").catch((error) => {
    throw explain(error, host, port);
  });
  const bound = server.address() as AddressInfo;

  const close = () => {
    server.close();
    server.closeAllConnections();
  };

  return {
    server,
    port: bound.port,
    /** Reaches this server from this machine. */
    url: `http://${localHost(host)}:${bound.port}`,
    open(ready: Handler) {
      handler = ready;
    },
    /** Gives requests a moment to finish. A stream never would, and its reader reconnects. */
    async drain() {
      handler = undefined;
      await once(server.close(), "close", { signal: AbortSignal.timeout(DRAIN_MS) }).catch(close);
    },
    close,
  };
}

function refuse(response: ServerResponse, { status, message }: Refusal): void {
  const retry = status === NOT_READY.status ? { "retry-after": "2", refresh: "2" } : {};
  const [type, body] = response.req.url?.startsWith("/v1/")
    ? ["application/json", JSON.stringify(new ApiError(status, message).body)]
    : ["text/plain; charset=utf-8", `${message}\n`];
  // Closing spares us the rest of a body that will not be read.
  response.writeHead(status, { "content-type": type, connection: "close", ...retry });
  response.end(body);
}

export function localHost(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "127.0.0.1";
  return isIPv6(host) ? `[${host}]` : host;
}

function explain(cause: NodeJS.ErrnoException, host: string, port: number): TroupeError {
  const messages: Record<string, string> = {
    EADDRINUSE: `Port ${port} is already in use. Stop the program that has it, or set PORT to another number.`,
    EACCES: `This user may not listen on port ${port}. Set PORT to a number above 1023.`,
  };
  const fallback = `Troupe cannot listen on ${host} (${cause.code}). Set HOST to an address of this machine, such as 127.0.0.1 or 0.0.0.0.`;
  return new TroupeError("unavailable", messages[cause.code ?? ""] ?? fallback, { cause });
}
