import type { REST, RequestData } from "discord.js";
import { badToken, toPlatformError, withoutSecret } from "./errors.ts";

/** A longer wait for a rate limit goes back to the caller, who can do other work meanwhile. */
const LONGEST_WAIT_MS = 3000;

type Path = `/${string}`;
export type Method = "get" | "post" | "put" | "patch" | "delete";

export interface ApiRequest extends Pick<RequestData, "body" | "files"> {
  query?: Record<string, string>;
  /** The webhook's or interaction's token in the path. It stands in for the bot's, and is kept out of errors. */
  secret?: string;
}

/** Discord's REST API for one token. Every call rejects with a `PlatformError`. */
export interface DiscordApi {
  token: string;
  /** Set when a proxy stands in for Discord. */
  url: string | undefined;
  request<T>(method: Method, path: Path, request: ApiRequest, signal: AbortSignal): Promise<T>;
  get<T>(path: Path, signal: AbortSignal, query?: Record<string, string>): Promise<T>;
  post<T>(path: Path, body: unknown, signal: AbortSignal): Promise<T>;
}

export function createApi(pastedToken: string, apiUrl: string | undefined): DiscordApi {
  const token = pastedToken.replace(/^\s*Bot\s+/i, "").replace(/\s/g, "");
  let loading: Promise<REST> | undefined;

  async function request<T>(
    method: Method,
    path: Path,
    { query, secret, ...data }: ApiRequest,
    signal: AbortSignal,
  ) {
    if (!/^[!-~]+$/.test(token)) throw badToken();
    // discord.js never removes its listener from a signal, and ignores it while it waits for a rate limit.
    const call = new AbortController();
    const aborted = Promise.withResolvers<never>();
    const abort = () => {
      aborted.reject(signal.reason);
      call.abort();
    };
    try {
      loading ??= loadRest(apiUrl);
      const rest = await loading;
      signal.throwIfAborted();
      signal.addEventListener("abort", abort);
      // discord.js forgets its token after a 401, and would then fail without naming the cause.
      const response = rest
        .setToken(token)
        [method](path, { ...data, query: new URLSearchParams(query), auth: !secret, signal: call.signal });
      return (await Promise.race([response, aborted.promise])) as T;
    } catch (error) {
      throw toPlatformError(secret ? withoutSecret(error, secret) : error);
    } finally {
      signal.removeEventListener("abort", abort);
    }
  }

  return {
    token,
    url: apiUrl,
    request,
    get: (path, signal, query) => request("get", path, { query }, signal),
    post: (path, body, signal) => request("post", path, { body }, signal),
  };
}

async function loadRest(apiUrl: string | undefined): Promise<REST> {
  const { REST } = await import("discord.js");
  return new REST({
    ...(apiUrl && { api: apiUrl.replace(/\/+$/, "") }),
    // The caller retries, with a pause and a record of each attempt.
    retries: 0,
    rejectOnRateLimit: ({ retryAfter, timeToReset }) => Math.max(retryAfter, timeToReset) > LONGEST_WAIT_MS,
  });
}
