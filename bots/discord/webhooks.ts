import type { APIMessage, APIWebhook } from "discord.js";
import type { PostedPart } from "../../server/runs/platform.ts";
import type { ApiRequest, DiscordApi, Method } from "./api.ts";
import { hasCode, refusedAs, toPlatformError } from "./errors.ts";
import { type Identity, identify } from "./identity.ts";

const NAME = "Troupe personas";
const UNKNOWN_WEBHOOK = 10015;
const INVALID_TOKEN = 50027;
const RECOGNISE_WAIT_MS = 3000;

export const CHANNEL_IS_FULL =
  "This channel has Discord's limit of 15 webhooks, so personas cannot speak under their own names. Delete one under Edit Channel → Integrations.";

const REMEDIES: [codes: number[], remedy: string][] = [
  [[30007], CHANNEL_IS_FULL],
  [
    [30058],
    "This server has Discord's limit of 1,000 webhooks, so personas cannot speak under their own names. Delete one under Server Settings → Integrations.",
  ],
  [
    [50013],
    "Personas cannot speak under their own names here. Give the bot's role Manage Webhooks in this channel.",
  ],
  [
    [50003, 50024],
    "This kind of channel has no webhooks, so personas speak as the bot. Use a text channel or a forum.",
  ],
];

export interface Webhook extends APIWebhook {
  token: string;
}

export interface Link {
  api: DiscordApi;
  webhooks: Webhooks;
}

type Place = Pick<PostedPart, "channelId" | "parentChannelId">;

/** A thread uses the webhook of the channel that holds it. */
export const homeOf = (place: Place) => place.parentChannelId ?? place.channelId;
export const threadQuery = (place: Place): Record<string, string> =>
  place.parentChannelId ? { thread_id: place.channelId } : {};
export const isLost = (error: unknown) => hasCode(error, UNKNOWN_WEBHOOK, INVALID_TOKEN);

export function isOwn(webhook: APIWebhook, self: Identity): webhook is Webhook {
  return (
    Boolean(webhook.token) &&
    (webhook.application_id === self.applicationId || webhook.user?.id === self.user.id)
  );
}

/** The bot's one webhook in each channel. Discord's own list is the record, so no token is ever stored. */
export class Webhooks {
  readonly #api: DiscordApi;
  readonly #byChannel = new Map<string, Webhook>();
  readonly #ownIds = new Set<string>();
  readonly #askedIds = new Set<string>();

  constructor(api: DiscordApi) {
    this.#api = api;
  }

  /** Whether this process has made or found the webhook, even if it has been deleted since. */
  knows(webhookId: string): boolean {
    return this.#ownIds.has(webhookId);
  }

  /** Asks, once for each, about the webhooks behind messages that do not name their application. Never rejects. */
  async recognise(
    messages: Pick<APIMessage, "webhook_id" | "application_id" | "referenced_message">[],
    channelId: string,
    signal: AbortSignal,
  ): Promise<void> {
    const strangers = messages
      .flatMap((message) => [message, message.referenced_message])
      .flatMap((message) => (!message?.application_id && message?.webhook_id) || [])
      .filter((id) => !this.knows(id) && !this.#askedIds.has(id));
    if (strangers.length === 0) return;
    try {
      await this.#lookUp(channelId, AbortSignal.any([signal, AbortSignal.timeout(RECOGNISE_WAIT_MS)]));
    } catch (error) {
      if (toPlatformError(error).retryable) return;
    }
    for (const id of strangers) this.#askedIds.add(id);
  }

  async find(channelId: string, signal: AbortSignal): Promise<Webhook | undefined> {
    return this.#byChannel.get(channelId) ?? this.#lookUp(channelId, signal).catch(refuseSpeaker);
  }

  /** Calls for one channel must not overlap. */
  async findOrCreate(channelId: string, signal: AbortSignal): Promise<Webhook> {
    return (await this.find(channelId, signal)) ?? this.#create(channelId, signal).catch(refuseSpeaker);
  }

  forget(channelId: string): void {
    this.#byChannel.delete(channelId);
  }

  request<T>({ id, token }: Webhook, method: Method, path: string, request: ApiRequest, signal: AbortSignal) {
    return this.#api.request<T>(
      method,
      `/webhooks/${id}/${token}${path}`,
      { ...request, secret: token },
      signal,
    );
  }

  async #lookUp(channelId: string, signal: AbortSignal): Promise<Webhook | undefined> {
    const self = await identify(this.#api, signal);
    const all = await this.#api.get<APIWebhook[]>(`/channels/${channelId}/webhooks`, signal);
    const own = all.filter((one) => isOwn(one, self)).sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
    for (const { id } of own) this.#ownIds.add(id);
    if (own[0]) this.#byChannel.set(channelId, own[0]);
    return own[0];
  }

  async #create(channelId: string, signal: AbortSignal): Promise<Webhook> {
    const made = await this.#api.post<Webhook>(`/channels/${channelId}/webhooks`, { name: NAME }, signal);
    this.#ownIds.add(made.id);
    // Another process may have made one in the same moment. Both then keep the older.
    const kept = (await this.#lookUp(channelId, signal).catch(() => undefined)) ?? made;
    if (kept.id !== made.id) await this.request(made, "delete", "", {}, signal).catch(() => {});
    this.#byChannel.set(channelId, kept);
    return kept;
  }
}

function refuseSpeaker(cause: unknown): never {
  const error = toPlatformError(cause);
  if (error.retryable) throw error;
  const remedy = REMEDIES.find(([codes]) => hasCode(error, ...codes))?.[1];
  throw refusedAs("speaker", remedy ?? error.message, error);
}
