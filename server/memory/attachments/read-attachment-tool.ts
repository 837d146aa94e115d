import { sql } from "drizzle-orm";
import { z } from "zod";
import { documents } from "../../../db/schema/index.ts";
import { isImage } from "../../context/providers/resolve-media.ts";
import { quoted } from "../../context/text/as-data.ts";
import { sourcesOf } from "../../conversations/source-columns.ts";
import { TroupeError } from "../../errors.ts";
import { textUpTo } from "../../text.ts";
import { fenced } from "../../tools/fence.ts";
import type { Listing } from "../../tools/listing.ts";
import type { Tool, ToolContext } from "../../tools/tool.ts";
import { recallerOf } from "../recall/recall-scope.ts";
import { awaitAttachments, whyUnread } from "./await-attachments.ts";
import { excerptParts, recordParts } from "./excerpt-parts.ts";
import { loadParts, matchingParts } from "./load-parts.ts";
import { recallableFiles } from "./recallable-files.ts";

const MOST_TOKENS = 2000;

const input = z.object({
  file: textUpTo(200).describe("Such as media_1, or its name"),
  query: textUpTo(500).optional(),
  part: z.number().optional().describe("Where to start"),
});

const readAttachment: Tool<z.infer<typeof input>> = {
  name: "read_attachment",
  description: "Read or search a file.",
  input,
  async run({ file: wanted, query, part = 1 }, context) {
    const file = await findFile(context, wanted.trim());
    const why = whyUnread(file);
    if (why !== undefined) return `That file could not be read. ${why}`;

    const all = await loadParts(context, file);
    const last = all.at(-1)?.number ?? 0;
    const asked = query?.trim()
      ? await matchingParts(context, file, all, query)
      : all.filter(({ number }) => number >= part);
    if (asked.length === 0) return `Nothing was found there. The file has parts 1 to ${last}.`;

    const { parts, text } = excerptParts(asked, Math.min(MOST_TOKENS, context.context.budget.window / 8));
    await recordParts(context, "tool", file, parts);
    const next = !query?.trim() && asked[parts.length];
    const extent = `has ${last} ${last === 1 ? "part" : "parts"}${next ? `, and goes on at part ${next.number}` : ""}`;
    return { text: fenced(`The file ${quoted(file.title)} ${extent}.`, text), sources: sourcesOf(file) };
  },
};

/** One in the history, and otherwise one that could be recalled here. */
async function findFile(context: ToolContext, wanted: string) {
  const { services, setting, history } = context;
  const media = context.context.contextItems.flatMap((item) => item.media ?? []);
  const key = (media.find(({ handle }) => handle === wanted)?.id ?? wanted).toLowerCase();
  const sent = history
    .flatMap((message) => message.attachments.map((file) => ({ message, file })))
    .findLast(({ file }) => file.id === key || file.name.toLowerCase() === key);
  if (sent && isImage(sent.file))
    throw new TroupeError("invalid", "That is an image, and has no text to read.");

  const named = sql`${key}::text in (${documents.id}::text, lower(${documents.title}), lower(${documents.fileName}))`;
  const [file] = sent
    ? (await awaitAttachments(context, [sent.message])).filter(({ id }) => id === sent.file.id)
    : await recallableFiles(services.db, { ...recallerOf(setting), reach: setting.reach }, named, 1);
  if (!file) throw new TroupeError("not_found", "There is no such file here. Use a handle such as media_1.");
  return file;
}

// It is offered before any file is sent, since a tool that came with the first one would break the cached prefix.
export const READ_ATTACHMENT: Listing = {
  tool: readAttachment,
  label: "Read an attachment",
  help: "Reads on in a file that someone sent or in a document, or searches it.",
  risk: "low",
  policy: "allow",
};
