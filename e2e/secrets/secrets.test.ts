import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Reply } from "../fakes/models/index.ts";
import { scanDatabase } from "../support/scan-database.ts";
import {
  isAdult,
  type Marker,
  mayHear,
  maySee,
  mustRecall,
  type Name,
  type Room,
  readersOf,
} from "./oracle.ts";
import { setStage } from "./stage.ts";

const pick = fc.noBias(fc.nat(999));
const step = fc.record({
  room: pick,
  speaker: pick,
  topic: pick,
  extra: fc.constantFrom("fact", "file", "note"),
});
const story = fc.record({
  // Every step plants a secret and asks for an earlier one.
  steps: fc.array(fc.noBias(step), { minLength: 30, maxLength: 30 }),
  restrictAt: fc.noBias(fc.integer({ min: 15, max: 22 })),
  adultAt: fc.noBias(fc.integer({ min: 8, max: 13 })),
  deleteAt: fc.noBias(fc.integer({ min: 10, max: 25 })),
  erased: fc.constantFrom<Name>("Ada", "Bram"),
});

/** Letters alone, with an ending that no stemmer touches. */
const coin = (prefix: string, n: number) =>
  `${prefix}${String(100 + n).replace(/\d/g, (digit) => "bcdfghjklm"[+digit])}x`;
const markersIn = (text: string) => [...new Set(text.match(/qq[a-z]{3}x/g))];
const one = <Item>(items: Item[], n: number) => items[n % items.length];

test("no secret reaches a wrong prompt, tool result or API answer, and erasure leaves none", {
  timeout: 600_000,
}, async () => {
  const recalled = new Set<string>();
  await fc.assert(
    fc.asyncProperty(story, async ({ steps, restrictAt, adultAt, deleteAt, erased }) => {
      const { t, rooms, square, changing, browsers, say, change, browse } = await setStage();
      const markers = new Map<string, Marker>();
      const topics: { label: string; planted: Marker[]; remove(): Promise<void> }[] = [];
      const describe = (words: string[]) =>
        words.map((word) => `${word}, a ${markers.get(word).kind} of ${markers.get(word).room.name}`);
      function plant(kind: Marker["kind"], by: Name, room: Room) {
        const marker = {
          word: coin("qq", markers.size),
          kind,
          by,
          room,
          server: room.server,
          wasAdult: isAdult(room),
        };
        markers.set(marker.word, marker);
        return marker;
      }

      // The model is as indiscreet as it can be: its notes and summaries repeat every secret that it was shown.
      let calls: ((seen: string) => Reply) | undefined;
      t.model.defaultReply = ({ tools, rawBody }) => {
        const seen = markersIn(rawBody).join(" ");
        if (tools.length === 0) return `In brief: ${seen}`;
        const reply = calls?.(seen) ?? "I see.";
        calls = undefined;
        return reply;
      };

      for (const [index, step] of steps.entries()) {
        if (index === restrictAt) await change("restrict");
        if (index === adultAt) await change("adult");
        if (index === deleteAt) {
          const { planted, remove } = one(topics, step.topic);
          await remove();
          for (const marker of planted) marker.deleted = true;
          expect(
            await scanDatabase(
              t.db,
              planted.map(({ word }) => word),
            ),
          ).toEqual([]);
        }
        // The first steps fill the channels that are going to change, and each is asked about once it has.
        const probe = [restrictAt, adultAt, adultAt + 1].indexOf(index);
        const room = changing[index] ?? (probe >= 0 ? square : one(rooms, step.room));
        const name = one(
          readersOf(room).filter((reader) => reader !== "Lurker"),
          step.speaker,
        ) as Name;
        const asked = topics[probe] ?? (topics.length > 0 ? one(topics, step.topic) : undefined);
        const label = coin("zz", index);
        const kind = step.extra === "file" && room.kind === "web" ? "fact" : step.extra;
        const [said, extra] = [plant("journal", name, room), plant(kind, name, room)];
        calls = (seen) => ({
          calls: [
            { name: "search_memory", input: { query: asked?.label ?? "lantern" } },
            ...(kind === "fact"
              ? [
                  {
                    name: "save_fact",
                    input: { fact: `My lantern ${label} is in ${said.word} ${extra.word}`, about: "speaker" },
                  },
                ]
              : []),
            ...(kind === "note" ? [{ name: "update_note", input: { note: `${extra.word} ${seen}` } }] : []),
          ],
        });
        const before = t.model.requests.length;
        const file = kind === "file" ? `The key to lantern ${label} is ${extra.word}.` : undefined;
        const remove = await say(name, room, `My lantern ${label} is in ${said.word}`, file);
        topics.push({ label, planted: [said, extra], remove });

        const prompts = t.model.requests
          .slice(before)
          .filter(({ tools }) => tools.length > 0)
          .map(({ rawBody }) => rawBody)
          .join();
        const heard = markersIn(prompts);
        expect(
          describe(heard.filter((word) => !mayHear(room, markers.get(word)))),
          `leaked into ${room.name} at step ${index}`,
        ).toEqual([]);
        const due =
          asked?.planted.filter((marker) => marker.kind !== "note" && mustRecall(room, marker)) ?? [];
        expect(
          describe(due.map(({ word }) => word).filter((word) => !heard.includes(word))),
          `not recalled in ${room.name} at step ${index}`,
        ).toEqual([]);
        for (const word of heard) if (markers.get(word).room !== room) recalled.add(markers.get(word).kind);
        if (prompts.includes("In brief: qq")) recalled.add("summary");
      }

      for (const viewer of ["Ada", "Bram", "Cy"] as const) {
        const shown = markersIn(await browse(viewer));
        expect(
          describe(shown.filter((word) => !maySee(viewer, markers.get(word)))),
          `shown to ${viewer}`,
        ).toEqual([]);
        if (viewer === "Bram")
          expect(shown).toEqual(
            expect.arrayContaining(
              topics.slice(0, 3).flatMap(({ planted: [said] }) => (said.deleted ? [] : said.word)),
            ),
          );
      }

      const wordsOf = (test: (marker: Marker) => boolean) =>
        [...markers.values()].filter(test).map(({ word }) => word);
      await browsers[erased].api.privacy.erase.mutate({ confirm: true });
      expect(
        await scanDatabase(
          t.db,
          wordsOf(({ by }) => by === erased),
        ),
      ).toEqual([]);
      const others = wordsOf(({ by, kind, deleted }) => by !== erased && kind !== "note" && !deleted);
      expect(await scanDatabase(t.db, others)).toEqual(
        expect.arrayContaining(others.map((word) => `public.memories: ${word}`)),
      );
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.STORIES ?? 1), endOnFailure: true },
  );
  expect([...recalled].toSorted()).toEqual(["fact", "file", "journal", "note", "summary"]);
});
