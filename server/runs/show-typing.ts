import { pause } from "../alarm.ts";
import type { Conversation } from "../conversations/conversation.ts";
import type { Services } from "../services.ts";

/** Shows that a persona is writing, until the returned function is called. */
export function showTyping({ platforms }: Services, { platform, platformId }: Conversation, afterMs = 0) {
  const done = new AbortController();

  async function keepTyping(channelId: string) {
    if (afterMs > 0) await pause(afterMs, done.signal);
    const client = await platforms.client(platform);
    const renewAfter = platforms.get(platform).platform.limits.typingMs * 0.8;
    while (!done.signal.aborted) {
      await client.typing(channelId, done.signal);
      await pause(renewAfter, done.signal);
    }
  }
  // A reply matters more than its indicator, and its delivery reports whatever is wrong with the channel.
  if (platformId) keepTyping(platformId).catch(() => {});
  return () => done.abort();
}
