import { z } from "zod";
import type { Queryable } from "../../../db/database.ts";
import { searchEngine } from "../../../db/schema/index.ts";
import { statement } from "../../../db/statement.ts";
import { TroupeError } from "../../errors.ts";
import { isAgeRestricted } from "../../spaces/channel-path.ts";
import { fenced } from "../fence.ts";
import type { Listing } from "../listing.ts";
import type { Tool } from "../tool.ts";
import { loadSearchEngine } from "./search-engine.ts";
import { searchWeb } from "./search-web.ts";

const tool: Tool<{ query: string }> = {
  name: "web_search",
  description: "Search the web.",
  input: z.object({ query: z.string().trim().min(1).max(400) }),
  async run({ query }, { services, setting, signal }) {
    const engine = await loadSearchEngine(services);
    if (!engine) throw new TroupeError("unavailable", "The owner has turned web search off.");
    const results = await searchWeb(engine, { query, adult: isAgeRestricted(setting.cascade.path), signal });
    const listed = results.map(({ title, url, snippet }) => [title, url, snippet].filter(Boolean).join("\n"));
    return listed.length > 0 ? fenced("Found on the web.", listed.join("\n\n")) : "The search found nothing.";
  },
};

const selectEngines = statement((db) => db.select({ only: searchEngine.only }).from(searchEngine));

export async function webSearchListing(db: Queryable): Promise<Listing> {
  const isSetUp = (await selectEngines(db, {})).length > 0;
  return {
    tool,
    label: "Search the web",
    help: "Sends a query to the owner's search engine. Adult sites are filtered out, except in age-restricted channels.",
    risk: "medium",
    policy: "allow",
    offered: () => isSetUp,
    needs: "It needs a search engine, which the owner sets up under Advanced.",
  };
}
