import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import OpenAI from "openai";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { listen } from "../../cli/http/listen.ts";
import { startInProcess } from "./in-process.ts";

/** An in-process Troupe behind its own HTTP server, with what Next does for a route in Next's place. */
export async function serveApi(options?: Parameters<typeof startInProcess>[0]) {
  const t = await startInProcess(options);
  const http = await listen({ host: "127.0.0.1", port: 0 }, pino({ enabled: false }));
  onTestFinished(http.close);
  http.open(async (incoming, outgoing) => {
    const left = new AbortController();
    outgoing.on("close", () => outgoing.writableFinished || left.abort());
    const { method, headers } = incoming;
    const body = method === "POST" ? Readable.toWeb(incoming) : undefined;
    const request = new Request(http.url + incoming.url, {
      method,
      headers,
      body,
      duplex: "half",
      signal: left.signal,
    });
    const response = await t.troupe().web.handle(request, null);
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    // A client that leaves breaks the pipe, which is no failure of the server's.
    await pipeline(Readable.from(response.body ?? []), outgoing).catch(() => {});
  });

  const client = (apiKey: string) => new OpenAI({ baseURL: `${http.url}/v1`, apiKey, maxRetries: 0 });
  return { ...t, url: http.url, client, openai: client(t.config.apiKey) };
}
