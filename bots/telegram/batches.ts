import type { Update } from "grammy/types";

export type Outcome = "stored" | "ignored" | "failed";

/** An update is taken to be at fault itself once it has failed this often while later ones were stored. */
const MAX_FAILURES = 3;

/**
 * Works out how far Telegram may be told that updates have arrived: up to the first that is not stored. Telegram
 * then sends that one again with all that followed it, and only those that failed are read again.
 */
export function trackBatches(
  read: (update: Update) => Promise<Outcome>,
  onGivenUp: (update: Update) => void,
) {
  const done = new Map<number, Outcome>();
  const failures = new Map<number, number>();

  /** Resolves with the offset for the next request. */
  return async (updates: Update[]) => {
    const waiting = captionsLast(updates).filter(({ update_id }) => !done.has(update_id));
    for (const round of inRounds(waiting)) {
      await Promise.all(
        round.map(async (update) => {
          const outcome = await read(update);
          if (outcome !== "failed") done.set(update.update_id, outcome);
        }),
      );
    }

    for (const update of updates) {
      const { update_id: id } = update;
      if (!done.has(id)) {
        // Otherwise the database may be refusing everything, as on a full disk, and the update can wait.
        const othersGetThrough = updates.some(
          (later) => later.update_id > id && done.get(later.update_id) === "stored",
        );
        failures.set(id, (failures.get(id) ?? 0) + Number(othersGetThrough));
        if (failures.get(id) !== MAX_FAILURES) return id;
        onGivenUp(update);
      }
      done.delete(id);
      failures.delete(id);
    }
    const last = updates.at(-1);
    return last && last.update_id + 1;
  };
}

/** Chats are stored side by side, but what one person did in one chat may decide what happens in the next. */
function inRounds(updates: Update[]) {
  const rounds: Update[][] = [[]];
  const lastChatOf = new Map<number | undefined, number>();
  for (const update of updates) {
    const { from, chat } = update.message ?? {};
    if (chat && (lastChatOf.get(from?.id) ?? chat.id) !== chat.id) {
      rounds.push([]);
      lastChatOf.clear();
    }
    if (chat) lastChatOf.set(from?.id, chat.id);
    rounds.at(-1)?.push(update);
  }
  return rounds;
}

/** An album comes as a message for each picture. The one with the words goes last, so that its reply sees them all. */
function captionsLast(updates: Update[]) {
  const placeOf = (update: Update) => {
    const { media_group_id: album, caption } = update.message ?? {};
    const last = album && caption && updates.findLast(({ message }) => message?.media_group_id === album);
    return last ? last.update_id + 0.5 : update.update_id;
  };
  return updates.toSorted((a, b) => placeOf(a) - placeOf(b));
}
