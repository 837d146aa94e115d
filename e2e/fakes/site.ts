import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

type Page = (response: ServerResponse, request: IncomingMessage, url: URL) => void;

/** A web site on loopback, with a handler for each path. */
export async function startFakeSite(pages: Record<string, Page>) {
  const requests: { method?: string; url: URL; headers: IncomingHttpHeaders }[] = [];
  let connections = 0;
  const server = createServer((request, response) => {
    const url = new URL(request.url ?? "/", "http://site.test");
    requests.push({ method: request.method, url, headers: request.headers });
    const page = pages[url.pathname];
    if (page) page(response, request, url);
    else response.writeHead(404).end();
  });
  server.on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    port,
    host: `127.0.0.1:${port}`,
    url: `http://127.0.0.1:${port}`,
    requests,
    connections: () => connections,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

export const page =
  (type: string, body: string | Uint8Array): Page =>
  (response) =>
    response.writeHead(200, { "content-type": type }).end(body);

/** Sends the visitor to `?to=`, with `?status=` or 302. */
export const redirect: Page = (response, _request, { searchParams }) =>
  response
    .writeHead(Number(searchParams.get("status") ?? 302), { location: searchParams.get("to") ?? "" })
    .end();
