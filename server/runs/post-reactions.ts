import type { OutboxEntry } from "./outbox.ts";
import { type PlatformClient, PlatformError } from "./platform.ts";

// The text is out by now, and should not wait long for a reaction before it joins the history.
const MAX_ATTEMPTS = 4;

/** Adds an entry's reactions, which is safe to repeat. Returns why, for each that could not be added. */
export async function postReactions(
  client: PlatformClient,
  channelId: string,
  { reactions, attempts }: OutboxEntry,
  signal: AbortSignal,
) {
  const problems: string[] = [];
  for (const reaction of reactions ?? []) {
    try {
      await client.react({ channelId, ...reaction }, signal);
    } catch (error) {
      if (!(error instanceof PlatformError) || signal.aborted) throw error;
      if (error.retryable && attempts < MAX_ATTEMPTS) throw error;
      const { id, name } = reaction.emoji;
      problems.push(`The reaction ${id ? `:${name}:` : name} was not added. ${error.message}`);
    }
  }
  return problems;
}
