import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Stage } from "./stage.ts";

/** Long enough for a turn's last writes and its background work, so that the next finds a process at rest. */
const REST_MS = 60;

/**
 * One turn, and the ms from its gateway event until the first byte of the provider's request. That is noted before
 * the fake reads the request, so that the fake's own work is in neither side's figure.
 */
export async function timeTurn({ general, talk, somebody, converse }: Stage, line = talk.line()) {
  let arrivedAt = 0;
  const note = ({ request }: { request: IncomingMessage }) => {
    if (request.url?.endsWith("/chat/completions")) arrivedAt ||= performance.now();
  };
  subscribe("http.server.request.start", note);
  const sentAt = performance.now();
  await converse(general, somebody(), line);
  unsubscribe("http.server.request.start", note);
  await sleep(REST_MS);
  return arrivedAt - sentAt;
}
