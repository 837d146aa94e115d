import { createHash } from "node:crypto";
import { MAX_MESSAGE_CHARS } from "../conversations/message-schema.ts";
import { isPicture } from "../files/images.ts";
import { MAX_ATTACHMENTS } from "../memory/attachments/attachment-schema.ts";
import { excerpt } from "../text.ts";
import { ApiError } from "./api-error.ts";
import { unsupported } from "./refuse-parameters.ts";
import type { SentMessage } from "./request-schema.ts";

export interface SentPicture {
  bytes: Buffer;
  hash: string;
  /** Where it stands in the request. */
  param: string;
}

/** One message of the dialogue, as a client sent it. */
export interface Turn {
  role: "user" | "assistant";
  name: string | undefined;
  text: string;
  pictures: SentPicture[];
}

/** For a reply, which no limit but its model's has held, and for all system messages together. */
const MAX_OTHER_CHARS = 200_000;
const MAX_PICTURES = 50;

const invalid = (param: string, problem: string, code = "invalid_value") =>
  new ApiError(400, `${param}: ${problem}`, { code, param });

/** Sets a request's dialogue apart from its instructions. */
export function readMessages(sent: SentMessage[]) {
  const turns: Turn[] = [];
  const [opening, later]: [string[], string[]] = [[], []];
  let isBlank = false;
  for (const [index, message] of sent.entries()) {
    const at = `messages[${index}]`;
    const { role } = message;
    if (role === "tool" || role === "function")
      throw unsupported(`${at}.role`, "A client's tools are never called.");
    if (message.tool_calls?.length)
      throw unsupported(`${at}.tool_calls`, "A client's tools are never called.");
    for (const field of ["function_call", "audio"] as const)
      if (message[field]) throw unsupported(`${at}.${field}`, "Send what was said as text.");

    const { text, pictures } = readContent(message, `${at}.content`);
    const name = excerpt(message.name ?? "", 80) || undefined;
    if (role === "system" || role === "developer") {
      if (text) (turns.length === 0 ? opening : later).push(name ? `${name}: ${text}` : text);
      continue;
    }
    requireLength(`${at}.content`, text, role === "user" ? MAX_MESSAGE_CHARS : MAX_OTHER_CHARS);
    if (text || pictures.length > 0) turns.push({ role, name, text, pictures });
    // A client may end with an empty reply, as the place for the new one.
    if (role === "user" || text) isBlank = !text && pictures.length === 0;
  }

  const newest = turns.pop();
  if (!newest || isBlank)
    throw invalid("messages", "There is nothing to answer. End with a user's message that is not empty.");
  if ([...turns, newest].flatMap(({ pictures }) => pictures).length > MAX_PICTURES)
    throw invalid(
      "messages",
      `A request can carry at most ${MAX_PICTURES} pictures. Leave out the older ones.`,
    );
  const instructions = { opening: opening.join("\n\n"), later: later.join("\n\n") };
  requireLength("messages", instructions.opening + instructions.later, MAX_OTHER_CHARS, "System messages");
  return { history: turns, newest, instructions };
}

function requireLength(param: string, text: string, most: number, what = "This message") {
  if (text.length <= most) return;
  const problem = `${what} can have at most ${most.toLocaleString("en")} characters.`;
  throw invalid(param, problem, "string_above_max_length");
}

function readContent({ role, content }: SentMessage, at: string) {
  const texts: string[] = [];
  const pictures: SentPicture[] = [];
  for (const [index, part] of content.entries()) {
    const param = `${at}[${index}]`;
    if (part.type === "text" || part.type === "refusal") {
      const text = part[part.type];
      if (text === undefined) throw invalid(`${param}.${part.type}`, "This part has no text.");
      texts.push(text);
    } else if (part.type === "image_url" && role === "user") {
      pictures.push(readPicture(part.image_url ?? "", `${param}.image_url`));
    } else throw unsupported(`${param}.type`, "A part can be text, or in a user's message an image_url.");
  }
  if (pictures.length > MAX_ATTACHMENTS)
    throw invalid(at, `A message can carry at most ${MAX_ATTACHMENTS} pictures.`);
  return { text: texts.join("\n").trim(), pictures };
}

function readPicture(url: string, param: string): SentPicture {
  const [head] = /^data:[^,]{0,200};base64,/i.exec(url) ?? [];
  // An address would be fetched with every turn, on the word of any member, whatever the rules for reading the web.
  if (!head) throw unsupported(param, "Troupe fetches no pictures. Send this one as a data: URL in base64.");
  const bytes = Buffer.from(url.slice(head.length), "base64");
  if (!isPicture(bytes)) throw invalid(param, "That is not a PNG, JPEG, WebP, GIF or AVIF.", "invalid_image");
  return { bytes, hash: createHash("sha256").update(bytes).digest("base64url"), param };
}
