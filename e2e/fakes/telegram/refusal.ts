/** An answer with `ok: false`, in the Bot API's own words. */
export class Refusal extends Error {
  readonly status: number;
  readonly parameters: object | undefined;

  constructor(status: number, description: string, parameters?: object) {
    super(description);
    this.status = status;
    this.parameters = parameters;
  }
}

export const badRequest = (why: string, parameters?: object) =>
  new Refusal(400, `Bad Request: ${why}`, parameters);

export const forbidden = (why: string) => new Refusal(403, `Forbidden: ${why}`);

export function tooManyRequests(seconds: number) {
  const retry_after = Math.ceil(seconds);
  return new Refusal(429, `Too Many Requests: retry after ${retry_after}`, { retry_after });
}

export const FAILURES = {
  serverError: () => new Refusal(502, "Bad Gateway"),
  badFormatting: () => badRequest("can't parse entities: Can't find end of the entity"),
  badPhoto: () => badRequest("PHOTO_INVALID_DIMENSIONS"),
};
