// How well the search that replies use finds evidence, and how often it recalls something for no reason.
import { embedSpace } from "../../server/memory/embeddings/embed-space.ts";
import { type Hit, type Search, searchMemories } from "../../server/memory/search/search-memories.ts";
import { addMemories } from "../../server/memory/store-memories.ts";
import { loadCascade } from "../../server/settings/load-cascade.ts";
import { openTestDatabase } from "../support/test-database.ts";
import { journalEntry, LOCOMO, readLocomo, type Talk, type Turn } from "./locomo.ts";
import { addSpace, openBench, reachIn } from "./open-bench.ts";
import { judge, mean, percent } from "./report.ts";
import { UNRELATED, UNRELATED_HELD_OUT } from "./unrelated-questions.ts";

const TUNED_ON = ["conv-26", "conv-30", "conv-41"];
const TARGETS = { text: 0.74, vector: undefined, hybrid: 0.78 };
const MAX_UNRELATED = 0.05;

const talks = readLocomo();
if (!talks) {
  console.log(`\nRecall: skipped, because LoCoMo is not in ${LOCOMO}. LOCOMO_DIR names another folder.`);
  process.exit(0);
}
await using bench = await openBench(await openTestDatabase());
const { services } = bench;
const { recallCount, recallMinScore } = (await loadCascade(services.db, {})).values;

async function store(turns: Turn[]) {
  const spaceId = await addSpace(services, "Recall");
  for (let at = 0; at < turns.length; at += 500)
    await addMemories(
      services,
      services.db,
      turns.slice(at, at + 500).map((turn) => journalEntry(spaceId, turn)),
    );
  const { textOnly } = await embedSpace(services, spaceId);
  if (textOnly) throw new Error(textOnly);
  const reach = await reachIn(services, spaceId);
  return async (queries: string[], by: Search["by"]) => {
    const found = [];
    for (const query of queries)
      found.push((await searchMemories(services, { reach, query, by, limit: 10, patient: true })).hits);
    return found;
  };
}

const recalled = (hits: Hit[]) =>
  hits.slice(0, recallCount).filter(({ score }) => score * 100 >= recallMinScore);
const evidenceIn = (hits: Hit[], evidence: string[] = []) =>
  evidence.filter((id) => hits.some(({ memory }) => memory.importedId === id)).length / evidence.length;
const textsOf = (questions: Talk["questions"]) => questions.map(({ question }) => question);

const stores = [];
for (const talk of talks) stores.push({ ...talk, ask: await store(talk.turns) });

console.log(
  `\nEvidence recall@10 on LoCoMo, ${talks.flatMap((talk) => talk.questions).length} questions, ${services.databaseKind}`,
);
const recallRows: Record<string, object> = {};
for (const by of ["text", "vector", "hybrid"] as const) {
  const shares = [];
  for (const { name, questions, ask } of stores) {
    const found = await ask(textsOf(questions), by);
    shares.push(
      ...found.map((hits, at) => ({
        tuned: TUNED_ON.includes(name),
        share: evidenceIn(hits, questions[at]?.evidence),
      })),
    );
  }
  const over = (some: typeof shares) => mean(some.map(({ share }) => share));
  const target = TARGETS[by];
  recallRows[by] = {
    all: percent(over(shares)),
    "tuned on": percent(over(shares.filter(({ tuned }) => tuned))),
    others: percent(over(shares.filter(({ tuned }) => !tuned))),
    target: target ? judge(over(shares) >= target, percent(target)) : "",
  };
}
console.table(recallRows);

/** Stores of about that size from the last conversation, with the questions whose evidence they hold. */
const last = talks.at(-1) as Talk;
const within = (turns: Turn[]) =>
  last.questions.filter(({ evidence }) => evidence.every((id) => turns.some((turn) => turn.id === id)));
const lone = last.turns.filter((turn) => within([turn]).length > 0).slice(0, 30);
const everything = talks.flatMap((talk) =>
  talk.turns.map((turn) => (talk === last ? turn : { ...turn, id: `${talk.name} ${turn.id}` })),
);
const sizes = [lone.map((turn) => [turn]), [last.turns.slice(0, 100)], [last.turns], [everything]];

console.log(`\nQuestions that recall something at the default minimum of ${recallMinScore}`);
const rateRows: Record<string, object> = {};
for (const group of sizes) {
  const asks = [];
  for (const turns of group) asks.push({ ask: await store(turns), questions: within(turns) });
  for (const by of ["text", "hybrid"] as const) {
    const [tuned, heldOut, related, withEvidence]: [number[], number[], number[], number[]] = [
      [],
      [],
      [],
      [],
    ];
    const any = (hits: Hit[]) => Number(recalled(hits).length > 0);
    for (const [at, { ask, questions }] of asks.entries()) {
      if (at < 3) tuned.push(...(await ask(UNRELATED, by)).map(any));
      if (at < 3) heldOut.push(...(await ask(UNRELATED_HELD_OUT, by)).map(any));
      const found = await ask(textsOf(questions), by);
      related.push(...found.map(any));
      withEvidence.push(
        ...found.map((hits, nth) => Number(evidenceIn(recalled(hits), questions[nth]?.evidence) > 0)),
      );
    }
    const unrelated = mean([...tuned, ...heldOut]);
    rateRows[`${group[0]?.length} stored, ${by}`] = {
      related: percent(mean(related)),
      "with its evidence": percent(mean(withEvidence)),
      unrelated: percent(unrelated),
      "held-out unrelated": percent(mean(heldOut)),
      target: judge(unrelated < MAX_UNRELATED, `under ${percent(MAX_UNRELATED)}`),
    };
  }
}
console.table(rateRows);
