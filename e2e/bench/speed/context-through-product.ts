import { mkdtemp, readFile, rm } from "node:fs/promises";
import type { Profiler } from "node:inspector";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { largeBook, largePreset } from "../large-imports.ts";
import { KINDS, startMeasured } from "./contenders.ts";
import { setStage } from "./stage.ts";
import { timeTurn } from "./time-turns.ts";

const TURNS = 100;

/** The ms that a profile spent in a function and all that it called. */
function timeIn({ nodes, samples = [], timeDeltas = [] }: Profiler.Profile, name: string) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const within = new Set(
    nodes.filter(({ callFrame }) => callFrame.functionName === name).map(({ id }) => id),
  );
  for (const id of within) for (const child of byId.get(id)?.children ?? []) within.add(child);
  return samples.reduce((sum, id, at) => sum + (within.has(id) ? timeDeltas[at] : 0), 0) / 1000;
}

/** The ms in `buildContext` for each reply: with the starter persona, and then with a large preset and lorebook. */
export async function buildTimes() {
  await using stack = new AsyncDisposableStack();
  const folder = stack.adopt(await mkdtemp(join(tmpdir(), "troupe-profile-")), (path) =>
    rm(path, { recursive: true }),
  );
  const stage = await setStage(stack);
  const { api, probe, spaceId } = await startMeasured(stack, stage, { kind: KINDS[0] });
  await api.settings.update.mutate({ scope: {}, set: { historySize: 100 } });

  async function measure(line: (turn: number) => string) {
    for (let turn = 0; turn < TURNS; turn++) await timeTurn(stage, line(turn));
    await probe.ask("startProfile");
    for (let turn = 0; turn < TURNS; turn++) await timeTurn(stage, line(turn));
    await probe.ask("saveProfile", join(folder, "profile"));
    return timeIn(JSON.parse(await readFile(join(folder, "profile"), "utf8")), "buildContext") / TURNS;
  }
  const plain = await measure(stage.talk.line);

  const { id, version } = await api.presets.create.mutate({ spaceId, name: "Large" });
  await api.presets.update.mutate({ id, version: version ?? 1, name: "Large", preset: largePreset(400) });
  await api.settings.update.mutate({ scope: { spaceId }, set: { presetId: id } });
  const book = await api.lorebooks.create.mutate({ spaceId, book: largeBook(1000) });
  await api.lorebooks.attach.mutate({ id: book.id });
  const places = (turn: number) =>
    Array.from({ length: 40 }, (_, nth) => `place${nth * 25 + (turn % 25)}`).join(" ");
  return { plain, large: await measure((turn) => `${stage.talk.line()} ${places(turn)}`) };
}
