import { inArray, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { files } from "../../db/schema/index.ts";
import { requireRole } from "../accounts/actor.ts";
import { record } from "../audit/record.ts";
import { TroupeError } from "../errors.ts";
import { writeConfiguration } from "../formats/configuration/write-configuration.ts";
import { MAX_FILE_BYTES, MAX_UNPACKED_FILES } from "../formats/limits.ts";
import { parseFile } from "../formats/parse-file.ts";
import type { Download } from "../imports/export-files.ts";
import type { Caller } from "../services.ts";
import { findSpace } from "../spaces/find-space.ts";
import { filesNamedIn, pathOfFile } from "./bundle-files.ts";
import type { Manifest } from "./bundle-schema.ts";
import { checkBundle } from "./check-bundle.ts";
import { collectBundle } from "./collect-bundle.ts";
import type { ExportedFiles } from "./export-options.ts";
import { serverModels } from "./server-models.ts";

const REMEDIES: Record<ExportedFiles, string> = {
  all: "Export it without the cards' original files (files=used), or without any pictures (files=none).",
  used: "Export it without pictures (files=none).",
  none: "Export its largest lorebooks by themselves and delete them here, then try again.",
};

const tooLarge = (which: ExportedFiles, cause?: unknown) =>
  new TroupeError(
    "too_large",
    `This server is too large for one file, which may have ${MAX_FILE_BYTES / 1024 / 1024} MB and ${MAX_UNPACKED_FILES.toLocaleString("en")} pictures. ${REMEDIES[which]}`,
    { cause },
  );

/** A server's whole configuration as one archive. */
export async function exportBundle(caller: Caller, spaceId: string, which: ExportedFiles): Promise<Download> {
  const { db, actor } = caller;
  requireRole(actor, spaceId, "admin");
  const space = await findSpace(db, spaceId);
  const models = await serverModels(caller, space);
  const { manifest, contents } = await db.transaction(
    async (tx) => {
      const manifest = await collectBundle(tx, actor, space, models);
      return { manifest, contents: await readFiles(tx, manifest, which) };
    },
    // One moment's state, so that nothing in the file names what is not in it.
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
  const now = new Date();
  const bytes = writeConfiguration({ exportedAt: now.toISOString(), ...manifest }, contents, now);
  requireImportable(bytes, which);
  await record(db, actor, {
    action: "settings",
    spaceId,
    summary: `exported the configuration of ${space.name}`,
  });
  return { name: space.name, extension: "troupe.zip", mediaType: "application/zip", bytes };
}

/** A backup must not turn out to be unreadable on the day that it is needed. */
function requireImportable(bytes: Uint8Array, which: ExportedFiles) {
  try {
    const parsed = parseFile(bytes, "");
    if (parsed.kind === "configuration") checkBundle(parsed);
  } catch (cause) {
    if (!(cause instanceof TroupeError)) throw cause;
    if (cause.code === "too_large") throw tooLarge(which, cause);
    const fault = typeof cause.cause === "string" ? cause.cause : cause.message;
    throw new TroupeError(
      "conflict",
      `This server would not import again, because of ${fault} Change that first.`,
      { cause },
    );
  }
}

async function readFiles(tx: Tx, manifest: Manifest, which: ExportedFiles) {
  const { portraits, stickers, assets } = filesNamedIn(manifest);
  const ids = new Set(
    { all: [...portraits, ...stickers, ...assets], used: [...portraits, ...stickers], none: [] }[which],
  );
  if (ids.size >= MAX_UNPACKED_FILES) throw tooLarge(which);
  const named = inArray(files.id, [...ids]);
  const [total] = await tx
    .select({ bytes: sql`coalesce(sum(octet_length(${files.content})), 0)`.mapWith(Number) })
    .from(files)
    .where(named);
  if ((total?.bytes ?? 0) > MAX_FILE_BYTES) throw tooLarge(which);
  const rows = await tx.select().from(files).where(named).orderBy(files.id);
  return new Map(rows.map((row) => [pathOfFile(row), row.content]));
}
