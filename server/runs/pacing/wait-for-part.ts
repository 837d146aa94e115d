import { and, eq, gt, isNull, ne } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Queryable } from "../../../db/database.ts";
import { outbox, runs } from "../../../db/schema/index.ts";
import { pause } from "../../alarm.ts";
import type { Services } from "../../services.ts";
import { type Due, nextDue } from "../due-entry.ts";
import type { OutboxEntry } from "../outbox.ts";
import { showTyping } from "../show-typing.ts";
import { cutPaced } from "./cut-paced.ts";

// Looking costs the paced reply a little. An event would cost every message that is admitted anywhere.
const LOOK_EVERY_MS = 300;
/** The longest wait for a part while somebody else waits for an answer. */
const HURRIED_MS = 1000;

/** Whether later messages wait for their answers, and whether one is from the same person to the same persona. */
export async function heardSince(db: Queryable, { runId, imageIds }: OutboxEntry) {
  const later = alias(runs, "later");
  const waiting = await db
    .select({ own: runs, later })
    .from(runs)
    .innerJoin(later, and(eq(later.conversationId, runs.conversationId), gt(later.seq, runs.seq)))
    .where(
      and(
        eq(runs.id, runId ?? ""),
        isNull(later.endedAt),
        eq(later.kind, "normal"),
        ne(later.triggerId, runs.triggerId),
      ),
    );
  const spokeAgain = waiting.some(
    ({ own, later }) => own.personId && later.personId === own.personId && later.personaId === own.personaId,
  );
  // A picture that a tool made cannot be said another way.
  return { anybody: waiting.length > 0, interrupted: spokeAgain && !imageIds };
}

/** Reads or types until a paced reply's next part is due or the reply is cut short, and resolves with it as it then is. */
export async function waitForPart(services: Services, first: Due, shutdown: AbortSignal) {
  const { db } = services;
  const began = performance.now();
  let stopTyping: (() => void) | undefined;
  try {
    let due: Due | undefined = first;
    while (due?.entry.paced && !due.entry.paced.cut) {
      shutdown.throwIfAborted();
      const { entry, conversation, inMs } = due;
      const { parts, sent } = due.entry.paced;
      const { anybody, interrupted } = await heardSince(db, entry);
      const left = anybody ? Math.min(inMs, began + HURRIED_MS - performance.now()) : inMs;
      if (interrupted) await cutPaced(db, eq(outbox.id, entry.id), "interrupted");
      else if (left <= 0) break;
      else {
        if (left <= (parts[sent]?.typingMs ?? 0)) stopTyping ??= showTyping(services, conversation);
        await pause(Math.min(left, LOOK_EVERY_MS), shutdown);
      }
      due = await nextDue(db, conversation.id);
    }
    return due;
  } finally {
    stopTyping?.();
  }
}
