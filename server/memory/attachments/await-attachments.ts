import { inArray } from "drizzle-orm";
import { documents } from "../../../db/schema/index.ts";
import { createAlarm } from "../../alarm.ts";
import type { Message } from "../../conversations/conversation.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { DOCUMENT_COLUMNS, type Document } from "../documents/document.ts";
import { noteAttachments, readableFiles } from "./note-attachments.ts";

const LONGEST_WAIT_MS = 15_000;
const SHORT_FILE_PARTS = 100;

/** A short file is indexed in a moment, and can then be searched by meaning and cited. */
const isPending = ({ state, parts }: Document) =>
  state === "reading" || (state === "indexing" && parts <= SHORT_FILE_PARTS);

/** The files of some messages, once they are read or the time is up. One that is late goes on being read. */
export async function awaitAttachments(
  { services, setting, signal }: Pick<Preparing, "services" | "setting" | "signal">,
  carriers: readonly Message[],
): Promise<Document[]> {
  const { db, events } = services;
  const ids = carriers.flatMap(readableFiles).map(({ id }) => id);
  if (ids.length === 0) return [];
  for (const message of carriers)
    await db.transaction((tx) => noteAttachments(services, tx, { ...setting, message }));

  const alarm = createAlarm();
  const unsubscribe = events.subscribe("documents", alarm.ring);
  const deadline = Date.now() + LONGEST_WAIT_MS;
  try {
    for (;;) {
      const files = await db.select(DOCUMENT_COLUMNS).from(documents).where(inArray(documents.id, ids));
      if (!files.some(isPending) || Date.now() >= deadline || signal.aborted)
        return files.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
      await alarm.wait(deadline - Date.now(), signal);
    }
  } finally {
    unsubscribe();
  }
}

/** Undefined for one that can be used. */
export function whyUnread({ state, problem }: Document) {
  if (state === "reading") return "It is still being read. Ask again in a minute.";
  return state === "failed" ? (problem ?? "") : undefined;
}
