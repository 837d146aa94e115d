import { eq, sql } from "drizzle-orm";
import { conversations, documents, messages } from "../../../db/schema/index.ts";
import { createAlarm, pause } from "../../alarm.ts";
import { found, TroupeError } from "../../errors.ts";
import { logFailure } from "../../log-failure.ts";
import { PlatformError } from "../../runs/platform.ts";
import type { Services } from "../../services.ts";
import { claimDocument, RENEW_EVERY_MS, renewClaim, stillClaimed, UNCLAIMED } from "./claim-document.ts";
import type { Document } from "./document.ts";
import { indexDocument } from "./index-document.ts";
import { MAX_CHARACTERS, MAX_DOCUMENT_BYTES } from "./limits.ts";
import { readDocument } from "./reader/read-document.ts";

/** Replies wait for attachments, so those never queue behind a book. */
const LANES = ["document", "attachment", "attachment"] as const;
const LOOK_AGAIN_MS = 10_000;
const MAX_ATTEMPTS = 3;

/** Reads and indexes whatever files wait, until the shutdown. */
export async function processDocuments(services: Services, shutdown: AbortSignal) {
  await Promise.all(LANES.map((kind) => workLane(services, kind, shutdown)));
}

async function workLane(services: Services, kind: Document["kind"], shutdown: AbortSignal) {
  const alarm = createAlarm();
  const unsubscribe = services.events.subscribe("documents", alarm.ring);
  while (!shutdown.aborted) {
    try {
      const claimed = await claimDocument(services.db, kind);
      await (claimed ? advance(services, claimed, shutdown) : alarm.wait(LOOK_AGAIN_MS, shutdown));
    } catch (error) {
      logFailure(services.log, "Reading a file", error);
      await pause(LOOK_AGAIN_MS, shutdown);
    }
  }
  unsubscribe();
}

async function advance(services: Services, claimed: Document, shutdown: AbortSignal) {
  const { db, events } = services;
  const release = (set: Partial<Document>) =>
    db
      .update(documents)
      .set({ ...UNCLAIMED, ...set })
      .where(stillClaimed(claimed));
  // If a renewal fails, the claim lapses, and `stillClaimed` keeps two workers apart.
  const heartbeat = setInterval(() => renewClaim(db, claimed).catch(() => {}), RENEW_EVERY_MS);
  try {
    if (claimed.attempts > MAX_ATTEMPTS)
      throw new TroupeError(
        "unavailable",
        "Troupe was interrupted each time that it worked on this file. Try again.",
      );
    await (claimed.state === "reading" ? read : indexDocument)(services, claimed, shutdown);
  } catch (error) {
    if (shutdown.aborted) await release({ attempts: claimed.attempts - 1 });
    else if (error instanceof PlatformError && error.retryable && claimed.attempts < MAX_ATTEMPTS) {
      await pause(1000, shutdown);
      await release({});
    } else if (error instanceof TroupeError || error instanceof PlatformError)
      await release({ state: "failed", problem: error.message });
    else throw error;
  } finally {
    clearInterval(heartbeat);
  }
  await events.publish(db, "documents");
}

async function read(services: Services, claimed: Document, signal: AbortSignal) {
  const { db } = services;
  const [stored] = await db
    .select({ content: documents.content })
    .from(documents)
    .where(stillClaimed(claimed));
  if (!stored) return;
  const { format, chunks, notes } = await readDocument(
    stored.content ?? (await fetchFile(services, claimed, signal)),
    {
      name: claimed.fileName,
      maxCharacters: MAX_CHARACTERS[claimed.kind],
      signal,
    },
  );
  await db
    .update(documents)
    .set({
      ...UNCLAIMED,
      state: sql`case when ${documents.remembered} then 'indexing' else 'ready' end`,
      format,
      chunks,
      parts: chunks.length,
      problem: notes.join(" ") || null,
      attempts: 0,
    })
    .where(stillClaimed(claimed));
}

/** The link is taken from the message, where each edit renews it. */
async function fetchFile({ db, platforms }: Services, { id }: Document, signal: AbortSignal) {
  const rows = await db
    .select({ attachments: messages.attachments, platform: conversations.platform })
    .from(documents)
    .innerJoin(messages, eq(messages.id, documents.messageId))
    .innerJoin(conversations, eq(conversations.id, messages.conversationId))
    .where(eq(documents.id, id));
  const { attachments, platform } = found(rows, "file");
  const { url } = found(
    attachments.filter((file) => file.id === id),
    "file",
  );
  return (await platforms.client(platform)).download(url, MAX_DOCUMENT_BYTES, signal);
}
