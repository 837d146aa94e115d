import { inArray } from "drizzle-orm";
import { memories } from "../../../db/schema/index.ts";
import { countTokens } from "../../context/index.ts";
import { sourcesOf } from "../../conversations/source-columns.ts";
import type { Preparing } from "../../runs/preparing.ts";
import type { RecallStage } from "../../runs/tape.ts";
import { excerpt } from "../../text.ts";
import type { Document } from "../documents/document.ts";
import { recordRecall } from "../recall/record-recall.ts";
import { MEMORY_COLUMNS } from "../store-memories.ts";
import type { Part } from "./load-parts.ts";

const labelled = ({ number, section, text }: Part) =>
  `(Part ${number}${section ? `, ${section}` : ""})\n${text}`;

/** The first of the wanted parts that fit, and at least one, put back into the order of the file. */
export function excerptParts(wanted: Part[], room: number) {
  const parts: Part[] = [];
  let tokens = 0;
  for (const part of new Set(wanted)) {
    const more = countTokens(labelled(part));
    if (tokens + more > room && parts.length > 0) break;
    tokens += more;
    parts.push(part);
  }
  parts.sort((a, b) => a.number - b.number);
  return { parts, tokens, text: parts.map(labelled).join("\n") };
}

/** Puts the parts on the tape, and has those that are memories name this reply. */
export async function recordParts(
  run: Pick<Preparing, "services" | "setting" | "tape">,
  stage: RecallStage,
  file: Document,
  parts: Part[],
) {
  const sources = sourcesOf(file);
  const ids = parts.flatMap(({ memoryId }) => memoryId ?? []);
  if (ids.length === 0) {
    const items = parts.map(({ text }) => ({ kind: file.kind, text: excerpt(text, 300) }));
    return run.tape.record({ type: "recall", data: { stage, items } }, sources);
  }
  const rows = await run.services.db
    .select(MEMORY_COLUMNS)
    .from(memories)
    .where(inArray(memories.id, ids))
    .orderBy(memories.part);
  const added = rows.map((memory) => ({
    memory,
    recalled: { kind: "document" as const, text: memory.text, sources },
  }));
  await recordRecall(run, stage, added);
}
