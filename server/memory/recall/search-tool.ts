import { sql } from "drizzle-orm";
import { z } from "zod";
import { memories } from "../../../db/schema/index.ts";
import type { Listing } from "../../tools/listing.ts";
import type { Tool } from "../../tools/tool.ts";
import { asFencedText, asRecalled } from "./as-recalled.ts";
import { chooseRecall } from "./choose-recall.ts";
import { ASKED_FOR } from "./explicit-recall.ts";
import { recallerOf } from "./recall-scope.ts";
import { recordRecall } from "./record-recall.ts";

const searchTool: Tool<{ query: string }> = {
  name: "search_memory",
  description: "Search earlier conversations, saved facts and documents.",
  input: z.object({ query: z.string().trim().min(1).max(500) }),
  async run({ query }, context) {
    const { services, setting, signal } = context;
    const { chosen } = await chooseRecall(services, {
      ...recallerOf(setting),
      reach: setting.reach,
      queries: [query],
      where: sql`${memories.messageId} is distinct from ${setting.trigger.id}`,
      limits: { ...ASKED_FOR, count: 6 },
      signal,
    });
    const found = await asRecalled(services.db, chosen, query);
    await recordRecall(context, "tool", found);
    return found.length > 0 ? asFencedText(found) : "You remember nothing about that.";
  },
};

export const SEARCH_MEMORY: Listing = {
  tool: searchTool,
  label: "Search memory",
  help: "Looks through what was said before, facts and documents, as far as they may be used in the conversation.",
  risk: "low",
  policy: "allow",
  offered: ({ settings }) => settings.memory,
};
