import { Refusal } from "./refusal.ts";
import type { World } from "./world.ts";

const ONLY_ON_REQUEST = ["chat_member", "message_reaction"];

/** `getUpdates`. One request may wait at a time, and an offset forgets all that comes before it. */
export function createPolling(world: World) {
  let endWaiting: ((refusal: Refusal) => void) | undefined;

  function getUpdates(
    { offset = 0, timeout = 0, limit = 100, allowed_updates: allowed },
    closed: AbortSignal,
  ) {
    if (world.settings.webhook)
      throw new Refusal(
        409,
        "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
      );
    rival();
    const isWanted = (update) =>
      allowed ? allowed.some((kind) => kind in update) : !ONLY_ON_REQUEST.some((kind) => kind in update);
    world.pending = world.pending.filter(({ update_id }) => update_id >= offset);
    world.emit("change");
    const ready = () => world.pending.filter(isWanted).slice(0, limit);

    return new Promise((resolve, reject) => {
      const end = (settle: () => void) => {
        clearTimeout(timer);
        world.off("change", check);
        if (endWaiting === refuse) endWaiting = undefined;
        settle();
      };
      const refuse = (refusal: Refusal) => end(() => reject(refusal));
      const answer = () => end(() => resolve(ready()));
      // What happens in one go comes in one batch.
      const check = () => ready().length > 0 && queueMicrotask(answer);
      const timer = setTimeout(answer, timeout * 1000);
      endWaiting = refuse;
      closed.addEventListener("abort", answer);
      world.on("change", check);
      check();
    });
  }

  /** As when another program asks for the same bot's updates. */
  const rival = () =>
    endWaiting?.(
      new Refusal(
        409,
        "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running",
      ),
    );

  return { getUpdates, rival, isWaiting: () => endWaiting !== undefined };
}
