import { z } from "zod";

/** An answer that is not what was asked for: an HTTP error, a redirect, a web page, or an error sent with 200. */
export class UnwantedAnswer extends Error {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: string;

  constructor(status: number, headers: Record<string, string>, body: string) {
    super(`The provider answered with status ${status}.`);
    this.status = status;
    this.headers = headers;
    this.body = body;
  }
}

/** What a provider said, out of whichever envelope it came in. */
export interface Complaint {
  /** The real status, where an error inside a 200 answer names one. */
  status: number;
  message: string;
  /** Everything worth searching for a known cause: the message with its types and codes. */
  clues: string;
  retryAfterMs: number | undefined;
}

const detail = z.union([
  z.string().transform((message) => ({ message, code: undefined })),
  z.object({ message: z.string(), code: z.unknown().optional() }),
]);
const envelope = z.union([
  z.object({ error: detail }).transform(({ error }) => error),
  z.tuple([z.object({ error: detail })]).transform(([{ error }]) => error),
  z.object({ detail }).transform(({ detail }) => detail),
  detail,
]);

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const holdsError = (value: unknown): boolean =>
  typeof value === "object" && value !== null && "error" in value && Boolean(value.error);

export function readComplaint({ status, headers, body }: UnwantedAnswer, now: number): Complaint {
  const said = envelope.safeParse(parseJson(body)).data;
  return {
    status: status === 200 && typeof said?.code === "number" ? said.code : status,
    message: said?.message ?? body,
    clues: body.slice(0, 4000),
    retryAfterMs: retryAfterMs(headers, body, now),
  };
}

function retryAfterMs(headers: Record<string, string>, body: string, now: number): number | undefined {
  const after = headers["retry-after"] || undefined;
  const delay = [
    Number(headers["retry-after-ms"] || undefined),
    Number(after) * 1000,
    Date.parse(after ?? "") - now,
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ].find(Number.isFinite);
  return delay === undefined ? undefined : Math.max(0, Math.ceil(delay));
}
