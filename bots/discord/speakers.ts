import type { APIMessage } from "discord.js";
import type { OutgoingPart, Speaker } from "../../server/runs/platform.ts";
import { refusedAs, refusesField } from "./errors.ts";
import { messageBody, messageFiles } from "./message-body.ts";
import { speakerName } from "./speaker-name.ts";
import { homeOf, isLost, threadQuery, type Webhook, type Webhooks } from "./webhooks.ts";

/** A face is not worth a longer delay of the message. */
const AVATAR_WAIT_MS = 4000;
const AVATAR_TYPES = ["image/png", "image/jpeg", "image/gif"];
const AVATAR_BYTES = 512 * 1024;
const AVATAR_PIXELS = 256;
/** Discord's own placeholder, which Discord fetches itself. */
const BLANK_AVATAR = "https://cdn.discordapp.com/embed/avatars/0.png";

/**
 * Sends under a persona's name and face. A self-hosted Troupe has no address from which Discord could fetch an
 * avatar, so the webhook's own is changed before the send. Earlier messages keep the face that they had.
 */
export class Speakers {
  readonly #webhooks: Webhooks;
  readonly #queues = new Map<string, Promise<unknown>>();
  /** By channel, the avatar that was last uploaded and Discord's hash of it. */
  readonly #worn = new Map<string, { avatarId: string; hash: string | null }>();

  constructor(webhooks: Webhooks) {
    this.#webhooks = webhooks;
  }

  async send(part: OutgoingPart, speaker: Speaker, signal: AbortSignal): Promise<string> {
    if (part.stickerId)
      throw refusedAs("sticker", "Only the bot itself can send a sticker. Send its image instead.");
    const home = homeOf(part);
    const attempt = () => this.#attempt(part, speaker, signal);
    const sending = (this.#queues.get(home) ?? Promise.resolve())
      .then(attempt)
      .catch((error) => (isLost(error) ? attempt() : Promise.reject(error)));
    const settled = sending.catch(() => {});
    this.#queues.set(home, settled);
    try {
      return await sending;
    } catch (error) {
      if (!isLost(error)) throw error;
      const remedy =
        "The personas' webhook is deleted as soon as it is made. Exempt Troupe from the bot that removes webhooks.";
      throw refusedAs("speaker", remedy, error);
    } finally {
      if (this.#queues.get(home) === settled) this.#queues.delete(home);
    }
  }

  async #attempt(part: OutgoingPart, speaker: Speaker, signal: AbortSignal): Promise<string> {
    const home = homeOf(part);
    try {
      const webhook = await this.#current(home, signal);
      const dressed = await this.#dress(home, webhook, speaker, signal).then(
        () => true,
        () => false,
      );
      // No face is better than that of whoever spoke last.
      const face = dressed ? {} : { avatar_url: BLANK_AVATAR };
      const body = { ...messageBody(part), username: speakerName(speaker.name), ...face };
      const request = { body, files: messageFiles(part), query: { wait: "true", ...threadQuery(part) } };
      return (await this.#webhooks.request<APIMessage>(webhook, "post", "", request, signal)).id;
    } catch (error) {
      if (isLost(error)) this.#webhooks.forget(home);
      if (!refusesField(error, "username")) throw error;
      throw refusedAs("speaker", `Discord refuses the name "${speaker.name}". Rename the persona.`, error);
    }
  }

  /** Another process may have changed the webhook's face, and an admin may have moved it to another channel. */
  async #current(home: string, signal: AbortSignal): Promise<Webhook> {
    const webhook = await this.#webhooks.findOrCreate(home, signal);
    const now = await this.#webhooks
      .request<Partial<Webhook>>(webhook, "get", "", {}, briefly(signal))
      .catch((error) => {
        if (isLost(error)) throw error;
        return webhook;
      });
    if (!now.channel_id || now.channel_id === home)
      return Object.assign(webhook, { avatar: now.avatar ?? null });
    this.#webhooks.forget(home);
    return this.#webhooks.findOrCreate(home, signal);
  }

  async #dress(home: string, webhook: Webhook, { avatar }: Speaker, signal: AbortSignal): Promise<void> {
    const worn = this.#worn.get(home);
    if (avatar ? worn?.avatarId === avatar.id && worn.hash === webhook.avatar : !webhook.avatar) return;
    const body = { avatar: avatar && (await toImageData(await avatar.load())) };
    const changed = await this.#webhooks.request<Webhook>(webhook, "patch", "", { body }, briefly(signal));
    webhook.avatar = changed.avatar ?? null;
    if (avatar) this.#worn.set(home, { avatarId: avatar.id, hash: webhook.avatar });
  }
}

const briefly = (signal: AbortSignal) => AbortSignal.any([signal, AbortSignal.timeout(AVATAR_WAIT_MS)]);

async function toImageData({ bytes, mediaType }: { bytes: Uint8Array; mediaType: string }): Promise<string> {
  if (AVATAR_TYPES.includes(mediaType) && bytes.length <= AVATAR_BYTES) {
    return `data:${mediaType};base64,${Buffer.from(bytes).toString("base64")}`;
  }
  const { default: sharp } = await import("sharp");
  const small = await sharp(bytes).resize(AVATAR_PIXELS, AVATAR_PIXELS, { position: "top" }).png().toBuffer();
  return `data:image/png;base64,${small.toString("base64")}`;
}
