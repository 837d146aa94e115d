const TYPES: Record<number, string> = {
  401: "authentication_error",
  403: "permission_error",
  429: "rate_limit_error",
};

interface Particulars {
  code?: string;
  /** The field of the request that is at fault. */
  param?: string;
  retryAt?: Date;
  /** Asking again at once cannot help. OpenAI's clients would do so for a 409, a 429 and any 5xx. */
  final?: boolean;
}

/** A failure at `/v1`, as OpenAI's clients expect it. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  readonly particulars: Particulars;

  constructor(status: number, message: string, particulars: Particulars = {}) {
    super(message);
    this.status = status;
    this.particulars = particulars;
  }

  get body() {
    const { code = null, param = null } = this.particulars;
    const type = TYPES[this.status] ?? (this.status >= 500 ? "server_error" : "invalid_request_error");
    return { error: { message: this.message, type, param, code } };
  }

  toResponse(more: Record<string, string> = {}) {
    const { retryAt, final } = this.particulars;
    const headers = new Headers(more);
    if (retryAt) headers.set("retry-after", `${Math.max(1, Math.ceil((+retryAt - Date.now()) / 1000))}`);
    if (final) headers.set("x-should-retry", "false");
    if (this.status === 401) headers.set("www-authenticate", "Bearer");
    return Response.json(this.body, { status: this.status, headers });
  }
}
