/** `web` serves the dashboard and the API, `gateway` listens to the platforms, and `worker` writes and posts replies. */
export const PROCESS_ROLES = ["web", "gateway", "worker"] as const;

export type ProcessRole = (typeof PROCESS_ROLES)[number];
