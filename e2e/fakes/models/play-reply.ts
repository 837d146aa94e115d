import { type ServerResponse, STATUS_CODES } from "node:http";
import { countTokens } from "./prompt-rules.ts";
import type { Delta, FakeUsage, HttpReply, Script } from "./reply.ts";
import { joined, type RecordedRequest, type WireFormat } from "./wire-format.ts";

export function sendHttp(response: ServerResponse, format: WireFormat, reply: HttpReply): void {
  const body =
    reply.body ?? format.errorBody({ message: STATUS_CODES[reply.status] ?? "Overloaded", ...reply });
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const delayInHeader = reply.retryAfter !== undefined && !text.includes("retryDelay");
  response.writeHead(reply.status, {
    "content-type":
      typeof body !== "string" ? "application/json" : text.startsWith("<") ? "text/html" : "text/plain",
    ...(delayInHeader && { "retry-after": String(reply.retryAfter) }),
    ...reply.headers,
  });
  response.end(text);
}

export async function playScript(
  response: ServerResponse,
  format: WireFormat,
  request: RecordedRequest,
  script: Script,
): Promise<void> {
  const deltas: Delta[] = [];
  const usage = (): FakeUsage | null => {
    if (script.usage === false) return null;
    const reasoning = countTokens(joined(deltas, "reasoning"));
    const output = reasoning + countTokens(joined(deltas, "text"));
    return {
      input: countTokens(request.prompt),
      output,
      reasoning,
      cacheRead: 0,
      cacheWrite: 0,
      ...script.usage,
    };
  };
  const stream = request.stream ? format.openStream(request, usage()) : null;
  if (stream) response.writeHead(200, { "content-type": "text/event-stream" }).write(stream.start);

  let hungUp = false;
  response.on("close", () => {
    request.aborted = !hungUp && !response.writableEnded;
  });

  for await (const step of script.steps) {
    if (step.type !== "end") {
      deltas.push(step);
      if (stream) response.write(stream.delta(step));
      continue;
    }
    const { ending } = step;
    if (response.destroyed) return;
    if (ending === "cut" || (ending === "unfinished" && !stream)) {
      hungUp = true;
      // Ending the socket, unlike destroying it, first delivers what was written.
      response.write(stream ? "" : "{", () => response.socket?.end());
    } else if (ending === "unfinished") response.end();
    else if (typeof ending === "object") {
      if (stream) response.end(stream.error(ending.error));
      else sendHttp(response, format, { status: 500, message: ending.error });
    } else if (stream) response.end(stream.finish(ending, usage(), step.calls ?? []));
    else sendHttp(response, format, { status: 200, body: format.whole(request, deltas, ending, usage()) });
    return;
  }
}
