import { z } from "zod";
import { logFailure } from "../log-failure.ts";
import type { Caller } from "../services.ts";
import { AUDITED } from "./audited-calls.ts";
import { record } from "./record.ts";
import { findSubject, topicOf } from "./subjects.ts";

const anId = z.uuid().optional().catch(undefined);

// All that is read of an input or a result. The input has not been validated yet.
const partsSchema = z
  .object({ id: anId, modelId: anId, spaceId: anId, status: z.string().optional().catch(undefined) })
  .catch({});

/**
 * Call it before a write, while what the write may remove still has a name. If the write is one for the audit
 * log, it gives a function to call with the result, once the write has succeeded.
 */
export async function watchCall({ db, actor, log }: Caller, name: string, rawInput: unknown) {
  if (!AUDITED[name]) return undefined;
  const [kind, sentences] = AUDITED[name];
  const input = partsSchema.parse(rawInput);
  // A stray id in the input must not move the entry to another space.
  const named = typeof sentences !== "string" || sentences.includes("{}");
  const find = async (id: string | undefined) => (named ? findSubject(db, kind, id) : undefined);
  const before = await find(kind === "bot" ? input.spaceId : input.id);

  async function write(rawResult: unknown) {
    const result = partsSchema.parse(rawResult);
    const subject = (await find(result.id ?? result.modelId ?? before?.id)) ?? before;
    const sentence =
      typeof sentences === "string" ? sentences : (sentences[input.status ?? ""] ?? "changed {}");
    const renamed = before && subject?.id === before.id && subject.name !== before.name;
    await record(db, actor, {
      action: topicOf(kind),
      spaceId: subject ? subject.spaceId : input.spaceId,
      summary: sentence.replace("{}", () => subject?.name ?? "(unnamed)"),
      changes: renamed ? [{ label: "Name", from: before.name, to: subject.name }] : [],
    });
  }

  // The change has been made, so the caller must not be told that it failed.
  return (result: unknown) => write(result).catch((error) => logFailure(log, "Writing the audit log", error));
}
