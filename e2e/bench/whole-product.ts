// The cache, context and recall figures again, this time through a real `troupe start`.

import { playChat, strides } from "./cache-share.ts";
import { groupChat } from "./group-chat.ts";
import { personaOfTokens, STARTER } from "./personas.ts";
import { isWanted, judge, mean, percent, round } from "./report.ts";
import { cacheShare } from "./speed/cache-through-product.ts";
import { buildTimes } from "./speed/context-through-product.ts";
import { recallThroughProduct } from "./speed/recall-through-product.ts";

const TURNS = 200;
const SEEDS = [1, 2, 3];

if (isWanted("cache")) {
  const cacheRows: Record<string, object> = {};
  for (const [name, persona, target] of [
    ["Starter persona", STARTER, 0.75],
    ["3,000-token persona", personaOfTokens(3000), 0.85],
  ] as const) {
    const chats = SEEDS.map((seed) => groupChat(TURNS, seed));
    const shares = [];
    for (const chat of chats) shares.push(await cacheShare(chat, persona));
    cacheRows[name] = {
      "whole product": percent(mean(shares)),
      "pipeline alone": percent(mean(chats.map((chat) => playChat(chat, persona, strides).share))),
      target: judge(mean(shares) >= target, percent(target)),
    };
  }
  console.log(
    `\nInput read from Anthropic's cache, in the requests of ${SEEDS.length} Discord chats of ${TURNS} turns`,
  );
  console.table(cacheRows);
}

if (isWanted("context")) {
  const { plain, large } = await buildTimes();
  console.log("\nTime in buildContext for each reply of the running process, mean in ms, by its CPU profile");
  console.table({
    "100 messages": { ms: round(plain), target: judge(plain <= 5, "5 ms") },
    "With 400 prompts and 1,000 lore entries": { ms: round(large), target: judge(large <= 20, "20 ms") },
  });
}

if (isWanted("recall")) await recallThroughProduct();
