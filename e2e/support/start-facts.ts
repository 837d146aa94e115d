import { asc, eq } from "drizzle-orm";
import { memories } from "../../db/schema/index.ts";
import { handleOf } from "../../server/memory/facts/handles.ts";
import { startTavern } from "./start-tavern.ts";

export const save = (fact: string, about = "speaker", replaces?: string) => ({
  name: "save_fact",
  input: { fact, about, replaces },
});

export const forget = (handle: string) => ({ name: "forget_fact", input: { handle } });

/** A tavern whose persona can be made to call the fact tools. */
export async function startFacts(options?: Parameters<typeof startTavern>[0]) {
  const t = await startTavern(options);
  const facts = () =>
    t.db.select().from(memories).where(eq(memories.kind, "fact")).orderBy(asc(memories.seq));
  async function fact(text: string) {
    const match = (await facts()).findLast((one) => one.text === text);
    if (!match) throw new Error(`No fact reads: ${text}`);
    return { ...match, handle: handleOf(match) };
  }
  return {
    ...t,
    fact,
    active: async () => (await facts()).filter(({ status }) => status === "active").map(({ text }) => text),
    /** Has the persona make these calls in answer to what `say` sends. Resolves with its last request. */
    async turn(say: () => unknown, ...calls: { name: string; input: unknown }[]) {
      const before = t.model.requests.length;
      if (calls.length > 0) t.model.queue({ calls });
      say();
      await t.ran(1);
      const asked = t.model.requests.slice(before).filter(({ tools }) => tools.length > 0);
      return {
        prompt: asked[0]?.prompt ?? "",
        told: JSON.stringify(JSON.parse(asked.at(-1)?.rawBody ?? "{}").messages.slice(-calls.length)),
      };
    },
  };
}
