import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { Refusal, refusal } from "./refusal.ts";
import type { Routes } from "./routes.ts";
import { NO_RESPONSE } from "./send-faults.ts";
import type { World } from "./world.ts";

export interface RecordedRequest {
  method: string;
  /** Without `/api/v10` and without the query. */
  path: string;
  query: Record<string, string>;
  body?: unknown;
  /** Absent until there is a response. */
  status?: number;
}

/** Serves the API and the attachments, and records every request in `log`. */
export function serveRest(world: World, routes: Routes, log: RecordedRequest[]): RequestListener {
  async function answer(request: IncomingMessage, url: URL, record: RecordedRequest): Promise<unknown> {
    const raw = await text(request);
    const route = routes[`${record.method} ${record.path.replace(/\/\d+(?=\/|$)/g, "/:id")}`];
    if (!route || !url.pathname.startsWith("/api/v10/")) throw refusal("unknownRoute");
    if (request.headers.authorization !== `Bot ${world.token}`) throw refusal("unauthorized");
    try {
      record.body = raw ? JSON.parse(raw) : undefined;
    } catch {
      throw refusal("invalidJson");
    }
    const ids = record.path.split("/").filter((segment) => /^\d+$/.test(segment));
    const result = route({ ids, query: url.searchParams, body: record.body });
    // A held send may already have posted its message.
    world.emit("changed");
    return result;
  }

  return async (request, response) => {
    const url = new URL(request.url ?? "/", world.origin);
    const path = url.pathname.replace(/^\/api\/v10/, "").replaceAll("%40", "@");
    const record: RecordedRequest = {
      method: request.method ?? "GET",
      path,
      query: Object.fromEntries(url.searchParams),
    };
    log.push(record);
    const file = world.files.get(url.pathname);
    if (world.down) {
      response.destroy();
    } else if (file) {
      response.writeHead(200, { "content-type": file.mediaType, "content-length": file.bytes.length });
      response.end(file.bytes);
    } else {
      respond(response, await answer(request, url, record).catch((error: unknown) => error));
    }
    if (response.headersSent) record.status = response.statusCode;
    world.emit("changed");
  };
}

function respond(response: ServerResponse, result: unknown): void {
  const json = (status: number, body: unknown, headers = {}) =>
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  if (result === NO_RESPONSE) response.destroy();
  else if (result === undefined) response.writeHead(204).end();
  else if (result instanceof Refusal) json(result.status, result.body, result.headers);
  else if (result instanceof Error) json(500, { code: 0, message: result.stack });
  else json(200, result);
}
