import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";

/** A request's arguments, from JSON or from a form. A form's files are under `files`, by their field. */
export async function readArguments(request: IncomingMessage) {
  const body = await buffer(request);
  const boundary = /boundary=(.+)/.exec(request.headers["content-type"] ?? "")?.[1];
  if (!boundary) return body.length > 0 ? JSON.parse(body.toString()) : {};

  // grammY leaves a file's name unquoted, which Telegram accepts and Node's own parser does not.
  const args = { files: {} };
  for (const part of body.toString("latin1").split(`--${boundary}`).slice(1, -1)) {
    const end = part.indexOf("\r\n\r\n");
    const [, field, name] = /name="([^"]+)"(?:;\s*filename="?([^"\r]+))?/.exec(part.slice(0, end));
    const bytes = Buffer.from(part.slice(end + 4, -2), "latin1");
    const isJson = /^(reply_|ephemeral_|caption_entities|media$)/.test(field);
    if (name) args.files[field] = { name, bytes };
    else args[field] = isJson ? JSON.parse(bytes.toString()) : bytes.toString();
  }
  return args;
}
