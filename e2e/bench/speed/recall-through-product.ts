import { join } from "node:path";
import { LOCOMO, readLocomo } from "../locomo.ts";
import { judge, mean, percent } from "../report.ts";
import { UNRELATED, UNRELATED_HELD_OUT } from "../unrelated-questions.ts";
import { KINDS, startMeasured } from "./contenders.ts";
import { setStage } from "./stage.ts";

const TARGETS = { text: 0.74, hybrid: 0.78 };
const MOST_UNRELATED = 0.05;
const DEFAULT_MIN_SCORE = 0.5;

/** Imports LoCoMo with `troupe memory import`, and questions it over HTTP. */
export async function recallThroughProduct() {
  const talks = readLocomo();
  if (!talks) return console.log(`\nRecall: skipped, because LoCoMo is not in ${LOCOMO}.`);

  const rows: Record<string, object> = {};
  for (const [by, target] of Object.entries(TARGETS)) {
    await using stack = new AsyncDisposableStack();
    const options = { kind: KINDS[0], embeddings: by === "hybrid" };
    const { api, run } = await startMeasured(stack, await setStage(stack), options);
    const [shares, unrelated]: number[][] = [[], []];
    for (const { name, questions } of talks) {
      const { stdout, stderr, status } = await run([
        "memory",
        "import",
        join(LOCOMO, `${name}.jsonl`),
        "--server",
        name,
        "--json",
      ]);
      if (status !== 0) throw new Error(stderr);
      const spaceId = JSON.parse(stdout).server.id;
      const search = async (query: string) =>
        (await api.journal.search.mutate({ spaceId, query, limit: 10 })).hits;
      for (const { question, evidence } of questions) {
        const found = (await search(question)).map(({ id }) => id);
        shares.push(evidence.filter((id) => found.includes(id)).length / evidence.length);
      }
      for (const query of [...UNRELATED, ...UNRELATED_HELD_OUT])
        unrelated.push(Number((await search(query)).some(({ score }) => score >= DEFAULT_MIN_SCORE)));
    }
    rows[by] = {
      "evidence recall@10": percent(mean(shares)),
      unrelated: percent(mean(unrelated)),
      target: judge(
        mean(shares) >= target && mean(unrelated) < MOST_UNRELATED,
        `${percent(target)}, ${percent(MOST_UNRELATED)}`,
      ),
    };
  }
  console.log("\nRecall on LoCoMo, imported and searched through the running product");
  console.table(rows);
}
