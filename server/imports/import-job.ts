import type { Tx } from "../../db/database.ts";
import type { Actor } from "../accounts/actor.ts";
import { recordSettings } from "../audit/record-settings.ts";
import type { RegexScript } from "../context/regex/regex-schema.ts";
import { writeLayer } from "../settings/edit-settings.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import type { Space } from "../spaces/find-space.ts";
import type { ImportOptions } from "./import-schema.ts";

/** The storing of one file, in one transaction. Access has been checked. */
export interface ImportJob {
  tx: Tx;
  actor: Actor;
  space: Space;
  options: ImportOptions;
  /** These two add a sentence to the report. */
  did(text: string): void;
  changed(text: string): void;
}

export async function setForSpace(
  { tx, actor, space }: ImportJob,
  set: { personaId: string } | { presetId: string },
) {
  const scope = { spaceId: space.id };
  const before = await loadCascade(tx, scope);
  await recordSettings(tx, actor, before, await writeLayer(tx, { scope, set, unset: [] }));
}

export function permittedScripts(job: ImportJob, scripts: RegexScript[]) {
  if (job.options.scripts || !scripts.some(({ enabled }) => enabled)) return scripts;
  job.changed("Its regex scripts are switched off. The editor can switch them on.");
  return scripts.map((script) => ({ ...script, enabled: false }));
}
