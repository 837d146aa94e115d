import { conversations, runs } from "../../../db/schema/index.ts";
import { createAlarm } from "../../alarm.ts";
import type { Caller } from "../../services.ts";
import { stillToCome } from "../open-replies.ts";
import { ownedBy } from "../web-chats.ts";
import { type ChatEvent, IDLE_MS } from "./chat-event.ts";
import { followReplies } from "./follow-replies.ts";

/**
 * All that happens in one person's web chats, for as long as `mayGoOn` says so. It keeps no log of events: a new
 * connection says `hello` and replays the open replies, and its reader takes the rest from the database.
 */
export async function* followChats(
  caller: Caller,
  mayGoOn: () => Promise<boolean>,
  stop: AbortSignal,
): AsyncGenerator<ChatEvent, void> {
  const { db, events, actor } = caller;
  const left = new AbortController();
  const signal = AbortSignal.any([stop, left.signal]);
  const alarm = createAlarm();
  const replies = followReplies(caller, alarm.ring, signal);
  const watched = new Map<string, { ids: string[]; unsubscribe: () => void }>();
  const changed = new Set<string>();
  let listChanged = false;
  const unsubscribe = events.subscribe(`chats:${actor.personId}`, () => {
    listChanged = true;
    alarm.ring();
  });

  /** Returns the chats that are new to it, which may have changed unheard. */
  async function watchChats() {
    const own = await db
      .select({ id: conversations.id, laneOf: conversations.laneOf })
      .from(conversations)
      .where(ownedBy(actor));
    const fresh = own.filter(({ id }) => !watched.has(id));
    for (const { id, laneOf } of fresh) {
      const unsubscribe = events.subscribe(`chat:${id}`, () => {
        changed.add(id);
        alarm.ring();
      });
      watched.set(id, { ids: laneOf ? [id, laneOf] : [id], unsubscribe });
    }
    return fresh.map(({ id }) => id);
  }

  async function findNewRuns(chatIds: string[]) {
    const open = chatIds.length
      ? await db.select({ id: runs.id }).from(runs).where(stillToCome(db, chatIds))
      : [];
    return open.map(({ id }) => id).filter((id) => !replies.has(id));
  }

  try {
    const first = await watchChats();
    yield { type: "hello" };
    for (const runId of await findNewRuns(first)) replies.follow(runId);
    let checkedAt = performance.now();

    while (!signal.aborted) {
      await alarm.wait(Math.max(0, checkedAt + IDLE_MS - performance.now()), signal);
      if (signal.aborted) return;
      const withList = listChanged;
      listChanged = false;
      if (withList) for (const id of await watchChats()) changed.add(id);
      const chatIds = [...changed];
      changed.clear();
      const runIds = await findNewRuns(chatIds);

      const due = performance.now() - checkedAt >= IDLE_MS;
      if (due || runIds.length > 0) {
        if (!(await mayGoOn())) return;
        checkedAt = performance.now();
      }
      for (const runId of runIds) replies.follow(runId);
      yield* replies.take();
      for (const id of chatIds) yield { type: "changed", ids: watched.get(id)?.ids ?? [id] };
      if (withList) yield { type: "list" };
      if (due) yield { type: "idle" };
    }
  } finally {
    left.abort();
    unsubscribe();
    for (const chat of watched.values()) chat.unsubscribe();
  }
}
