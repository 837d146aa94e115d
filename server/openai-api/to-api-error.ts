import type { Logger } from "pino";
import { explainError } from "../http/explain-error.ts";
import { ApiError } from "./api-error.ts";

const NO_KEY =
  "The API key is missing, wrong, revoked or expired. Make one on the dashboard's API keys page, and send it as “Authorization: Bearer KEY”.";

/** Whatever a service threw, in OpenAI's shape. */
export function toApiError(error: unknown, log: Logger) {
  if (error instanceof ApiError) return error;
  const { status, code, message } = explainError(error, log);
  return status === 401
    ? new ApiError(status, NO_KEY, { code: "invalid_api_key" })
    : new ApiError(status, message, { code });
}
