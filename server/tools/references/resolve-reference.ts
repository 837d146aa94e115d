import { sql } from "drizzle-orm";
import { memories } from "../../../db/schema/index.ts";
import { mergeSources, type Sources } from "../../context/item.ts";
import { TroupeError } from "../../errors.ts";
import { asRecalled } from "../../memory/recall/as-recalled.ts";
import { chooseRecall } from "../../memory/recall/choose-recall.ts";
import { ASKED_FOR } from "../../memory/recall/explicit-recall.ts";
import { recallerOf } from "../../memory/recall/recall-scope.ts";
import { recordRecall } from "../../memory/recall/record-recall.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { loadRules } from "../policies/load-rules.ts";
import { resolveRules } from "../policies/resolve-rules.ts";
import type { Rank } from "../tool.ts";
import { PAGE_CHARACTERS, readPage } from "../web/read-page.ts";
import { READ_URL } from "../web/read-url-tool.ts";
import { inRoots, loadRoots } from "../workspaces/load-roots.ts";
import { readFile } from "../workspaces/read-file.ts";
import { readFolder } from "../workspaces/read-folder.ts";
import { readChanges, readCommits } from "../workspaces/read-git.ts";
import { notThere } from "../workspaces/root.ts";
import type { Part } from "./fit-references.ts";
import type { Reference } from "./parse-references.ts";

const FILE_CHARACTERS = 8000;
const GIT_CHARACTERS = 10_000;
const LISTING_CHARACTERS = 2000;
const MEMORIES = 4;

export interface Resolving extends Preparing {
  /** Whether the person whose references these are holds a role. */
  holds(rank: Rank): Promise<boolean>;
}

export interface Resolved {
  parts: Part[];
  sources?: Sources;
  /** Something is left out that no part shows. */
  hasMore?: boolean;
}

/** What one reference stands for. A `TroupeError` says why it stands for nothing, in words for the whole channel. */
export async function resolveReference({ kind, value }: Reference, resolving: Resolving): Promise<Resolved> {
  const { services, setting, signal, holds } = resolving;
  if (value.length > 2000)
    throw new TroupeError("too_large", "A reference can have at most 2,000 characters.");
  if (kind === "url") return resolveUrl(value, resolving);
  if (kind === "memory") return resolveMemory(value, resolving);

  const roots = await loadRoots(services, setting.run.spaceId, holds);
  if (kind === "file")
    return { parts: [{ text: await inRoots(roots, value, readFile), limit: FILE_CHARACTERS }] };
  if (kind === "folder") {
    const { entries, files, hasMore } = await inRoots(roots, value, (root, path) =>
      readFolder(root, path, signal),
    );
    const names = entries.map(({ name, isFolder }) => (isFolder ? `${name}/` : name)).join(", ");
    const heading = hasMore ? `In the folder (only ${files.length} of its files follow):` : "In the folder:";
    const texts = files.map(({ path, text }) => ({ heading: `File ${path}:`, text, limit: FILE_CHARACTERS }));
    return { parts: [{ heading, text: names || "Nothing.", limit: LISTING_CHARACTERS }, ...texts], hasMore };
  }
  const text = await inRoots(roots, value || ".", (root, path) => {
    if (path !== ".") throw notThere();
    return kind === "git" ? readCommits(root, signal) : readChanges(root, kind === "staged", signal);
  });
  return { parts: [{ text, limit: GIT_CHARACTERS }] };
}

async function resolveUrl(address: string, { services: { db }, setting, signal, holds }: Resolving) {
  const { policy, caller } = resolveRules(READ_URL, await loadRules(db, setting.cascade, setting.persona.id));
  if (policy.value === "deny") throw new TroupeError("forbidden", "Reading web pages is turned off here.");
  if (!(await holds(caller.value))) {
    throw new TroupeError("forbidden", "Your role here does not let you have web pages read.");
  }
  if (policy.value === "ask") {
    throw new TroupeError(
      "forbidden",
      "Here a page is read only once staff approve, when the persona asks them with read_url.",
    );
  }
  const { title, text } = await readPage(db, address, signal);
  return { parts: [{ text: title ? `${title}\n\n${text}` : text, limit: PAGE_CHARACTERS }] };
}

async function resolveMemory(query: string, resolving: Resolving) {
  const { services, setting, signal } = resolving;
  if (!setting.cascade.values.memory) throw new TroupeError("forbidden", "Memory is turned off here.");
  const { chosen } = await chooseRecall(services, {
    ...recallerOf(setting),
    reach: setting.reach,
    queries: [query],
    // A message that asks for something matches it perfectly, and answers nothing.
    where: sql`not (${memories.kind} = 'journal' and ${memories.text} ilike '%@memory:%')`,
    limits: { ...ASKED_FOR, count: MEMORIES },
    signal,
  });
  if (chosen.length === 0)
    throw new TroupeError("not_found", "Nothing that can be recalled here matches that.");
  const worded = await asRecalled(services.db, chosen, query);
  await recordRecall(resolving, "explicit", worded);
  return {
    parts: worded.map(({ recalled: { from, at, text } }) => ({
      heading: `${["Remembered", from && `from ${from}`, at && `on ${at.toISOString().slice(0, 10)}`].filter(Boolean).join(" ")}:`,
      text,
      limit: FILE_CHARACTERS,
    })),
    sources: mergeSources(worded.map(({ recalled }) => recalled.sources)),
  };
}
