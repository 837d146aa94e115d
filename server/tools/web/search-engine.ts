import { searchEngine } from "../../../db/schema/index.ts";
import { requireOwner } from "../../accounts/actor.ts";
import { record } from "../../audit/record.ts";
import { TroupeError } from "../../errors.ts";
import type { Caller, Services } from "../../services.ts";
import { type Engine, searchWeb } from "./search-web.ts";
import { BRAVE_URL, ENGINE_NAMES, type SearchEngineFields } from "./web-schema.ts";

export async function loadSearchEngine({ db, vault }: Services): Promise<Engine | undefined> {
  const [row] = await db.select().from(searchEngine);
  return (
    row && { kind: row.kind, url: row.url, key: row.encryptedKey ? vault.decrypt(row.encryptedKey) : "" }
  );
}

export async function getSearchEngine({ db, actor }: Caller) {
  requireOwner(actor);
  const [row] = await db.select({ kind: searchEngine.kind, url: searchEngine.url }).from(searchEngine);
  return row ?? null;
}

/** A saved key is never sent to a new address. */
async function withKey(caller: Caller, fields: SearchEngineFields): Promise<Engine> {
  requireOwner(caller.actor);
  const { kind } = fields;
  const url = fields.url.replace(/\/+$/, "").replace(/\/(res\/v1\/web\/)?search$/, "") || BRAVE_URL;
  if (kind === "searxng") return { kind, url, key: "" };
  const saved = await loadSearchEngine(caller);
  const key = fields.key || (saved?.url === url ? saved.key : "");
  if (!key) throw new TroupeError("invalid", "Enter the key. A saved one is not sent to another address.");
  return { kind, url, key };
}

export async function saveSearchEngine(caller: Caller, fields: SearchEngineFields) {
  const { db, actor, vault } = caller;
  const { key, ...engine } = await withKey(caller, fields);
  const set = { ...engine, encryptedKey: key ? vault.encrypt(key) : null };
  await db.transaction(async (tx) => {
    await tx.insert(searchEngine).values(set).onConflictDoUpdate({ target: searchEngine.only, set });
    await record(tx, actor, {
      action: "tools",
      summary: `set up web search with ${ENGINE_NAMES[engine.kind]}`,
    });
  });
}

export async function removeSearchEngine({ db, actor }: Caller) {
  requireOwner(actor);
  await db.transaction(async (tx) => {
    const removed = await tx.delete(searchEngine).returning({ kind: searchEngine.kind });
    if (removed.length > 0) await record(tx, actor, { action: "tools", summary: "turned off web search" });
  });
}

/** Makes one search with what is in the form. */
export async function testSearchEngine(caller: Caller, fields: SearchEngineFields, signal: AbortSignal) {
  const results = await searchWeb(await withKey(caller, fields), { query: "theatre", signal });
  return { titles: results.map(({ title }) => title) };
}
