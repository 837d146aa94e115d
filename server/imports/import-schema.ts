import { z } from "zod";
import type { Plan } from "../bundles/plan.ts";
import type { FileSummary } from "../formats/summarise.ts";
import { textUpTo } from "../text.ts";

/** The query of an upload, whose body is the file itself. */
export const importOptionsSchema = z.object({
  name: textUpTo(4096).default(""),
  /** Makes a card the server's persona, activates a preset, or attaches a book to the whole server. */
  use: z.stringbool().default(false),
  /** False imports regex scripts switched off. */
  scripts: z.stringbool().default(true),
  /** Where a server's configuration and this server differ, the file wins. */
  replace: z.stringbool().default(false),
  /** Who a chat log is with. Otherwise its character's name decides. */
  personaId: z.uuid().optional(),
  /** Where a backup's memories may be used: `server`, `private`, or a channel by id or name. */
  audience: textUpTo(200).min(1).optional(),
});

export type ImportOptions = z.infer<typeof importOptionsSchema>;

export interface ImportPreview extends FileSummary {
  /** A small picture, as a data URL. */
  avatar: string | null;
  excerpt: string;
  characterName: string | null;
  /** Whom a backup's memories are about. */
  about: "server" | "person" | null;
  /** What a server's configuration would do here. */
  plan?: Plan;
}

export interface ImportResult extends FileSummary {
  /** Of the persona, preset, lorebook or chat that was made, of the batch of memories, or of the server. */
  id: string;
  /** What became of the file, in sentences. */
  outcomes: string[];
  /** What a server's configuration did here. */
  plan?: Plan;
}
