import { eq, sql } from "drizzle-orm";
import { asTenant } from "../../db/fair-share.ts";
import { isOutage } from "../../db/is-outage.ts";
import { bots } from "../../db/schema/index.ts";
import { pause } from "../alarm.ts";
import { platformCommands } from "../commands/answer-on-platform.ts";
import { COMMANDS } from "../commands/definitions.ts";
import { logChannelDeletion } from "../conversations/log-channel-deletion.ts";
import { logDeletions } from "../conversations/log-deletions.ts";
import { logEdit } from "../conversations/log-edit.ts";
import { logReaction } from "../conversations/log-reaction.ts";
import { syncExpressions } from "../expressions/sync-expressions.ts";
import { logFailure } from "../log-failure.ts";
import { admitPlatformMessage } from "../runs/admit-platform-message.ts";
import type { Inbox, IncomingSpace, Stored } from "../runs/inbox.ts";
import type { Services } from "../services.ts";
import { knownSpaces } from "../spaces/known-spaces.ts";
import { moveSpace } from "../spaces/move-space.ts";
import { forgetMember, markSpaceLeft, syncAllSpaces, syncSpace } from "../spaces/sync-spaces.ts";
import { isFirstSighting } from "./first-sighting.ts";
import { forgetPresence, trackPresence } from "./track-presence.ts";
import { untilInEffect } from "./until-in-effect.ts";

const RETRY_MS = 1000;
const MAX_FAILURES = 3;

interface SpaceChange {
  space: IncomingSpace;
  done: Stored;
}

/** Messages of one channel go in order and channels side by side. Anything else waits for all of them. */
export function createInbox(services: Services, platform: string, signal: AbortSignal) {
  const { db, log } = services;
  const thisBot = eq(bots.platform, platform);
  const lanes = new Map<string, Stored>();
  const skippedKinds = new Set<string>();
  let barrier = Promise.resolve(true);
  let waitingChange: SpaceChange | undefined;

  // Each task can be repeated safely, so events wait in order for as long as the database is away.
  async function persist(task: () => Promise<unknown>) {
    let failures = 0;
    do {
      try {
        await task();
        return true;
      } catch (error) {
        logFailure(log, `Storing an event from ${platform}`, error);
        if (!isOutage(error)) failures++;
        await pause(RETRY_MS, signal);
      }
    } while (failures < MAX_FAILURES && !signal.aborted);
    return false;
  }

  const drained = () => Promise.all([barrier, ...lanes.values()]);

  function alone(task: () => Promise<unknown>) {
    barrier = drained().then(() => persist(task));
    return barrier;
  }

  function inLane(key: string, task: () => Promise<unknown>) {
    const lane: Stored = Promise.all([barrier, lanes.get(key)])
      .then(() => persist(task))
      .finally(() => {
        if (lanes.get(key) === lane) lanes.delete(key);
      });
    lanes.set(key, lane);
    return lane;
  }

  const presence = trackPresence(db, platform, (write) => inLane("presence", write), signal);

  const commands = platformCommands(services, platform, signal);

  const inbox: Inbox = {
    connected({ userId, name, spaces, partial }) {
      presence.dropPending();
      commands.register();
      return alone(() =>
        db.transaction(async (tx) => {
          const [bot] = await tx.select().from(bots).where(thisBot).for("update");
          const isSameBot = bot?.userId === userId;
          // Nothing follows from a space's absence from a partial list, unless the bot is another.
          if (!partial || !isSameBot) await syncAllSpaces(tx, platform, spaces, { isSameBot });
          await tx
            .update(bots)
            .set({ userId, name, state: "online", problem: null, sessionStartedAt: sql`now()` })
            .where(thisBot);
          await forgetPresence(tx, platform);
        }),
      );
    },
    knownSpaces: () => drained().then(() => knownSpaces(db, platform)),
    interrupted: () => alone(() => db.update(bots).set({ state: "connecting" }).where(thisBot)),
    resumed: () => alone(() => db.update(bots).set({ state: "online" }).where(thisBot)),
    spaceChanged(space) {
      // Reordering a server's channels sends an event for each, so those that wait together are stored as one.
      if (waitingChange?.space.id === space.id && waitingChange.done === barrier) {
        waitingChange.space = space;
        return barrier;
      }
      const change: SpaceChange = {
        space,
        done: alone(() => {
          if (waitingChange === change) waitingChange = undefined;
          return db.transaction((tx) => syncSpace(tx, platform, change.space, "pending"));
        }),
      };
      waitingChange = change;
      return barrier;
    },
    spaceMoved: (fromId, toId) => alone(() => db.transaction((tx) => moveSpace(tx, platform, fromId, toId))),
    spaceLeft: (spaceId) => alone(() => markSpaceLeft(db, platform, spaceId)),
    memberLeft: (spaceId, userId) => alone(() => forgetMember(db, platform, spaceId, userId)),
    expressionsChanged: (spaceId, kind, all) =>
      alone(() => syncExpressions(db, platform, spaceId, kind, all)),
    message: (message) =>
      inLane(message.channelId, () =>
        asTenant(message.spaceId ?? message.channelId, () =>
          admitPlatformMessage(services, platform, message, signal),
        ),
      ),
    presenceChanged: async (spaceId, userId, status) => presence.changed(spaceId, userId, status),
    messageEdited: (message, editedAt) =>
      inLane(message.channelId, () => logEdit(services, platform, message, editedAt)),
    messagesDeleted: (channelId, ids) =>
      inLane(channelId, () => logDeletions(services, platform, channelId, ids)),
    channelDeleted: (channelId) => alone(() => logChannelDeletion(services, platform, channelId)),
    reactionChanged: (change) => inLane(change.channelId, () => logReaction(db, platform, change)),
    skipped(what, cause) {
      // Such events may come by the thousand, and the first says it all.
      if (!skippedKinds.has(what)) logFailure(log, `Reading ${platform}'s ${what} event`, cause);
      skippedKinds.add(what);
    },
    once: (key, act) =>
      inLane("once", async () => {
        if (await isFirstSighting(db, platform, key)) act();
      }),
    commands: COMMANDS,
    // After the messages before it, but not in their lane: a command may wait for a model.
    command: (call, responder) =>
      Promise.all([barrier, lanes.get(call.channelId)]).then(() => commands.answer(call, responder)),
    commandInTurn: ({ key, channelId }, prepare) =>
      inLane(channelId, async () => {
        const prepared = (await isFirstSighting(db, platform, key)) && (await prepare());
        if (prepared) await untilInEffect(commands.answer, prepared, signal);
      }),
    suggest: commands.suggest,
  };
  return { ...inbox, drained };
}
