import { medianBuildTime } from "./build-time.ts";
import { playChat, sliding, strides } from "./cache-share.ts";
import { groupChat } from "./group-chat.ts";
import { personaOfTokens, STARTER } from "./personas.ts";
import { medianPresetTimes } from "./preset-time.ts";
import { judge, mean, percent } from "./report.ts";

const TURNS = 200;
const CHATS = 10;
const MAX_BUILD_MS = 5;
const MAX_PRESET_MS = 20;

console.log(`\nInput read from Anthropic's cache: six people, ${TURNS} turns, mean of ${CHATS} seeded chats`);

const chats = Array.from({ length: CHATS }, (_, seed) => groupChat(TURNS, seed + 1));
const personas = [
  { label: "Starter persona", persona: STARTER, target: 0.75 },
  { label: "3,000-token persona", persona: personaOfTokens(3000), target: 0.85 },
];
const cacheRows = personas.flatMap(({ label, persona, target }) =>
  [strides, sliding].map((windowing) => {
    const results = chats.map((chat) => playChat(chat, persona, windowing));
    const shares = results.map((result) => result.share);
    const row = {
      "from cache": percent(mean(shares)),
      range: `${percent(Math.min(...shares))} to ${percent(Math.max(...shares))}`,
      "tokens a turn": Math.round(mean(results.map((result) => result.sent))),
      "billed as": Math.round(mean(results.map((result) => result.billed))),
      target: windowing === strides ? judge(mean(shares) >= target, percent(target)) : "",
    };
    return [`${label}, ${windowing === strides ? "strides" : "sliding window"}`, row];
  }),
);
console.table(Object.fromEntries(cacheRows));

console.log("\nbuildContext, median in ms");
const timeRows = [100, 300, 1000].map((size) => {
  const running = medianBuildTime(size, { unseen: false });
  const row = {
    "running chat": Number(running.toFixed(2)),
    "per 100 messages": Number(((running * 100) / size).toFixed(2)),
    "all text unseen": Number(medianBuildTime(size, { unseen: true }).toFixed(2)),
    target: size === 100 ? judge(running <= MAX_BUILD_MS, `${MAX_BUILD_MS} ms`) : "",
  };
  return [`${size} messages`, row];
});
console.table(Object.fromEntries(timeRows));

console.log("\nbuildContext with a 400-prompt preset, 1,000 lore entries and 100 messages, median in ms");
const presetRows = (["slot", "exact"] as const).map((placement) => {
  const { running, first, tokens, fired } = medianPresetTimes(placement);
  const row = {
    "running chat": Number(running.toFixed(2)),
    "first call": Math.round(first),
    tokens,
    "entries fired": fired,
    target: judge(running <= MAX_PRESET_MS, `${MAX_PRESET_MS} ms`),
  };
  return [`lore placement: ${placement}`, row];
});
console.table(Object.fromEntries(presetRows));
