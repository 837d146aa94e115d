import { requireRole } from "../accounts/actor.ts";
import { record } from "../audit/record.ts";
import { type BundleImport, importBundle } from "../bundles/import-bundle.ts";
import { openBundle } from "../bundles/open-bundle.ts";
import { tallyOf } from "../bundles/plan.ts";
import { TroupeError } from "../errors.ts";
import { prepareAvatar } from "../files/avatars.ts";
import { convertImage } from "../files/images.ts";
import { parseFile } from "../formats/parse-file.ts";
import type { ParsedFile } from "../formats/parsed-file.ts";
import { listOf } from "../formats/report.ts";
import { summarise } from "../formats/summarise.ts";
import { storeBackup } from "../memory/imported/store-backup.ts";
import type { Caller } from "../services.ts";
import { findSpace } from "../spaces/find-space.ts";
import { prepareCardFaces } from "../structure/card-faces.ts";
import { MAX_FACES } from "../structure/structure-schema.ts";
import { excerpt } from "../text.ts";
import type { ImportJob } from "./import-job.ts";
import type { ImportOptions, ImportPreview, ImportResult } from "./import-schema.ts";
import { storeBook } from "./store-book.ts";
import { storeCard } from "./store-card.ts";
import { storeChat } from "./store-chat.ts";
import { storePreset } from "./store-preset.ts";

const SUBJECTS = { card: "personas", preset: "presets", lorebook: "lorebooks" } as const;

export interface Upload {
  spaceId: string;
  options: ImportOptions;
  /** Called only once the caller's right to import is clear. */
  read(): Promise<Uint8Array>;
  signal: AbortSignal;
}

/** Says what a file holds, and stores nothing. */
export async function previewFile(caller: Caller, upload: Upload): Promise<ImportPreview> {
  const { space, parsed, avatar } = await openUpload(caller, upload);
  if (parsed.kind === "configuration") {
    const account = await runBundle(caller, { ...upload, space, rehearse: true }, parsed);
    return { ...account, avatar: null, excerpt: "", characterName: null, about: null };
  }
  const thumbnail = avatar && (await convertImage(avatar, (image) => image.resize(96).webp()));
  return {
    ...summarise(parsed),
    avatar: thumbnail && `data:image/webp;base64,${thumbnail.toString("base64")}`,
    excerpt: excerpt(openingOf(parsed), 240),
    characterName: parsed.kind === "chat" ? parsed.characterName : null,
    about: parsed.kind === "memories" ? parsed.about : null,
  };
}

/** Stores all of a file or none of it. */
export async function importFile(caller: Caller, upload: Upload): Promise<ImportResult> {
  const { db, actor } = caller;
  const { space, parsed, avatar, faces } = await openUpload(caller, upload);
  if (parsed.kind === "configuration") {
    const account = await runBundle(caller, { ...upload, space, rehearse: false }, parsed);
    return { ...account, id: space.id, outcomes: [`Into ${space.name}: ${tallyOf(account.plan)}.`] };
  }
  const outcomes: string[] = [];
  const stored = await db.transaction(async (tx) => {
    const job: ImportJob = {
      tx,
      actor,
      space,
      options: upload.options,
      did: (text) => outcomes.push(text),
      changed: (text) => parsed.notes.push({ kind: "changed", text }),
    };
    // A chat is private, and configures nothing.
    if (parsed.kind === "chat") return storeChat(job, parsed);
    if (parsed.kind === "memories") return storeBackup(caller, job, parsed);
    const summary = `imported the ${parsed.kind} ${parsed.name}`;
    await record(tx, actor, { action: SUBJECTS[parsed.kind], spaceId: space.id, summary });
    if (parsed.kind === "card") return storeCard(job, parsed, avatar, faces);
    return parsed.kind === "preset" ? storePreset(job, parsed) : storeBook(job, parsed);
  });
  return { ...summarise(parsed), ...stored, outcomes };
}

async function runBundle(
  caller: Caller,
  how: Omit<BundleImport, "bundle">,
  parsed: Extract<ParsedFile, { kind: "configuration" }>,
) {
  const { bundle, summary } = openBundle(parsed);
  const { plan, remarks } = await importBundle(caller, { ...how, bundle });
  const changes = remarks.map((text) => ({ kind: "changed" as const, text }));
  return { ...summary, notes: [...summary.notes, ...changes], plan };
}

/** The slow work, which must be over before a transaction starts. */
async function openUpload({ db, actor }: Caller, { spaceId, options, read }: Upload) {
  requireRole(actor, spaceId, "admin");
  const space = await findSpace(db, spaceId);
  const parsed = parseFile(await read(), options.name);
  const faces = parsed.kind === "card" ? await facesOf(parsed) : [];
  try {
    const avatar = parsed.kind === "card" && parsed.avatar ? await prepareAvatar(parsed.avatar) : null;
    return { space, parsed, avatar, faces };
  } catch (error) {
    if (!(error instanceof TroupeError)) throw error;
    parsed.notes.push({ kind: "changed", text: `The avatar was left out. ${error.message}` });
    return { space, parsed, avatar: null, faces };
  }
}

async function facesOf(card: Extract<ParsedFile, { kind: "card" }>) {
  const { faces, leftOut } = await prepareCardFaces(card.extra, card.assets);
  if (leftOut.length > 0) {
    const text = `No picture was taken for these moods, as it is unreadable or past the first ${MAX_FACES}: ${listOf(leftOut)}.`;
    card.notes.push({ kind: "changed", text });
  }
  return faces;
}

function openingOf(parsed: Exclude<ParsedFile, { kind: "configuration" }>): string {
  if (parsed.kind === "chat") return parsed.messages.find(({ hidden }) => !hidden)?.text ?? "";
  if (parsed.kind === "memories")
    return parsed.buckets
      .flatMap(({ texts }) => texts)
      .slice(0, 10)
      .join(" · ");
  if (parsed.kind === "card") {
    const { card, prompt, attributes, greeting } = parsed.persona;
    return (card.creatorNotes || prompt || attributes[0] || greeting).replace(
      /\{\{char\}\}/gi,
      () => parsed.name,
    );
  }
  const names =
    parsed.kind === "preset"
      ? parsed.preset.prompts.filter(({ enabled }) => enabled).map(({ name }) => name)
      : parsed.entries.map(({ title, keys }) => title || keys[0]);
  return names.filter(Boolean).slice(0, 50).join(" · ");
}
