import type { APIMessage } from "discord.js";
import type { CommandResponder } from "../../server/runs/platform-commands.ts";
import { splitMessage } from "../../server/runs/split-message.ts";
import type { ApiRequest, DiscordApi, Method } from "./api.ts";
import { hasCode } from "./errors.ts";
import { MAX_CHARS, messageBody, PRIVATE_FLAG } from "./message-body.ts";

const UNKNOWN_MESSAGE = 10008;
const ORIGINAL = "@original";

/** Answers a command that has been deferred. Its token is good for 15 minutes. */
export function createResponder(
  api: DiscordApi,
  call: { applicationId: string; token: string; private: boolean },
  signal: AbortSignal,
): CommandResponder {
  const { applicationId, token } = call;
  let followUpIds: string[] = [];
  let hasOriginal = true;
  let queue: Promise<unknown> = Promise.resolve();

  const request = (method: Method, path: string, body?: object, files?: ApiRequest["files"]) =>
    api.request<APIMessage>(
      method,
      `/webhooks/${applicationId}/${token}${path}`,
      { body, files, secret: token },
      signal,
    );

  async function remove(id: string): Promise<void> {
    await request("delete", `/messages/${id}`).catch((error) => {
      if (!hasCode(error, UNKNOWN_MESSAGE)) throw error;
    });
  }

  async function followUp(text: string, isPrivate: boolean): Promise<string> {
    const { id } = await request("post", "", {
      ...messageBody({ text }),
      ...(isPrivate && { flags: PRIVATE_FLAG }),
    });
    followUpIds.push(id);
    return id;
  }

  async function show(text: string, isPrivate: boolean): Promise<string> {
    // Who sees a message is fixed when it is made, and while the placeholder stands a follow-up would fill it.
    if (hasOriginal && isPrivate !== call.private) {
      await remove(ORIGINAL);
      hasOriginal = false;
    }
    for (const id of followUpIds) await remove(id);
    followUpIds = [];
    const [first = "", ...rest] = splitMessage(text, MAX_CHARS);
    const id = hasOriginal
      ? (await request("patch", `/messages/${ORIGINAL}`, messageBody({ text: first }))).id
      : await followUp(first, isPrivate);
    for (const part of rest) await followUp(part, isPrivate);
    return id;
  }

  function inTurn(text: string, isPrivate: boolean): Promise<string> {
    const shown = queue.then(() => show(text, isPrivate));
    queue = shown.catch(() => {});
    return shown;
  }

  return {
    answer: (text) => inTurn(text, call.private),
    async attach({ name, mediaType, bytes }) {
      await queue;
      const body = { ...messageBody({ text: "" }), flags: PRIVATE_FLAG };
      await request("post", "", body, [{ name, contentType: mediaType, data: bytes }]);
    },
    refuse: async (text) => void (await inTurn(text, true)),
  };
}
