import { WEB } from "../conversations/conversation.ts";
import type { SilenceReason } from "../runs/silence-reasons.ts";
import type { Cascade } from "../settings/load-cascade.ts";

/** Why Troupe neither answers nor listens in a place, if so. */
export function closedBecause(
  platform: string,
  { space, values, path, layers }: Cascade,
): SilenceReason | undefined {
  if (space?.status === "pending") return "space_pending";
  if (space?.status === "declined") return "space_declined";
  // A channel may be on in a category that is off, but a thread is part of its channel.
  const channelIsOff =
    path.at(-1)?.kind === "thread" && path.length > 1 && layers.at(-2)?.values.enabled === false;
  return platform !== WEB && (!values.enabled || channelIsOff) ? "replies_off" : undefined;
}
