import type { RawApi } from "grammy";
import { badToken, toPlatformError } from "./errors.ts";

const DEFAULT_ROOT = "https://api.telegram.org";
const TIMEOUT_MS = 60_000;

/** These take no arguments at all, and grammY gives them another signature. */
type Bare = "getMe";
type Method = Exclude<keyof RawApi, Bare>;
export type Arguments<Name extends Method> = NonNullable<Parameters<RawApi[Name]>[0]>;
type Result<Name extends keyof RawApi> = Awaited<ReturnType<RawApi[Name]>>;

export type TelegramApi = ReturnType<typeof createApi>;

/** The Bot API through grammY, which is loaded at the first call. Each call rejects with a `PlatformError`. */
export function createApi(token: string, root = DEFAULT_ROOT) {
  let client: Promise<[RawApi]> | undefined;

  async function invoke<Name extends keyof RawApi>(
    method: Name,
    given: object[],
    signal: AbortSignal,
  ): Promise<Result<Name>> {
    // The token is a part of the address.
    if (!/^\d+:[\w-]+$/.test(token)) throw badToken();
    // In a list, because grammY's proxy answers to `then`, and a promise would call that as a method.
    client ??= import("grammy").then(({ Api }) => [new Api(token, { apiRoot: root }).raw]);
    const [raw] = await client;
    try {
      const patience = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
      return (await Reflect.apply(raw[method], raw, [...given, patience])) as Result<Name>;
    } catch (error) {
      throw toPlatformError(error);
    }
  }

  return {
    botId: Number.parseInt(token, 10),
    call: <Name extends Method>(
      method: Name,
      args: Arguments<Name>,
      signal: AbortSignal,
    ): Promise<Result<Name>> => invoke(method, [args], signal),
    getMe: (signal: AbortSignal): Promise<Result<"getMe">> => invoke("getMe", [], signal),
    /** It holds the token, so it is never stored or shown. */
    fileAddress: (path: string) => new URL(`${root}/file/bot${token}/${path}`),
    async upload({ name, bytes }: { name: string; bytes: Uint8Array }) {
      const { InputFile } = await import("grammy");
      return new InputFile(bytes, name.replace(/["\r\n;]/g, "-"));
    },
  };
}
