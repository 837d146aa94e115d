import type { GatewayPresenceUpdate } from "discord.js";

const STATUSES: Record<string, string> = { online: "online", idle: "idle", dnd: "not to be disturbed" };
const CUSTOM_STATUS = 4;
/** By Discord's activity type. */
const VERBS: Record<number, string> = {
  0: "playing",
  1: "streaming",
  2: "listening to",
  3: "watching",
  5: "competing in",
};

/** Null for someone who is offline or invisible. */
export function describePresence({ status, activities = [] }: GatewayPresenceUpdate): string | null {
  const state = STATUSES[status ?? ""];
  if (!state) return null;
  const doing = activities.map(({ type, name, state: text }) =>
    type === CUSTOM_STATUS ? text && `status "${text}"` : `${VERBS[type] ?? "using"} ${name}`,
  );
  return [state, ...doing].filter(Boolean).join(", ");
}
