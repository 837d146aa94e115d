import { onTestFinished } from "vitest";
import { type FakeModelOptions, startFakeModel } from "../fakes/models/index.ts";
import { startTavern } from "./start-tavern.ts";

/** A tavern to which a test can connect more providers, each a server of its own. */
export async function startRouting(options?: Parameters<typeof startTavern>[0]) {
  const t = await startTavern(options);
  await t.set({ memory: false, summaries: false, maxWaitingRuns: 1000 });

  async function connect(name: string, { fake: given = {}, model = {}, provider = {} } = {}) {
    const setup: FakeModelOptions = { format: "openai", models: [name], ...given };
    const fake = await startFakeModel(setup);
    onTestFinished(fake.close);
    fake.defaultReply = `This is ${name}.`;
    const kind = setup.format === "openai" ? "openai-compatible" : setup.format;
    const { modelId } = await t.api.models.connect.mutate({
      provider: { name, kind, baseUrl: fake.url, key: "first-key", ...provider },
      model: { name, contextWindow: 100_000, ...model },
    });
    return Object.assign(fake, { id: modelId });
  }

  /** Ada speaks in #general. Resolves with the inspector's view of the reply. */
  async function turn(text: string, options?: object) {
    t.ada.mention(t.general, text, options);
    const [{ id }] = await t.ran(1);
    return t.api.runs.inspect.query({ id });
  }
  return { ...t, connect, turn };
}
