import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { promptFromFiles } from "../cli/prompt-from-files.ts";
import { LORE_POSITIONS } from "../server/context/lore/lore-schema.ts";
import { parseFile } from "../server/formats/parse-file.ts";
import type { ParsedFile } from "../server/formats/parsed-file.ts";
import { summarise } from "../server/formats/summarise.ts";
import { importing } from "./support/importing.ts";
import { startInProcess } from "./support/in-process.ts";

// Real files of other people, which may not be shipped. Their facts.json says what each holds.
const FOLDER = process.env.TROUPE_SAMPLES_DIR ?? join(import.meta.dirname, "../../shared/samples");
const present = existsSync(FOLDER);

const read = (name: string) => readFileSync(join(FOLDER, name));
const FACTS: [string, Record<string, unknown>][] = present
  ? Object.entries(JSON.parse(`${read("facts.json")}`))
  : [];

const EXPORTS = {
  card: ["png", "json", "charx"].map((format) => `/api/personas/:id/export?format=${format}`),
  preset: ["/api/presets/:id/export"],
  lorebook: ["/api/lorebooks/:id/export"],
  chat: [],
};

const entriesOf = (parsed: ParsedFile) =>
  (parsed.kind === "card" ? parsed.book : parsed.kind === "lorebook" ? parsed : null)?.entries ?? [];

/** What was read, under the names of facts.json. */
function factsOf(parsed: ParsedFile): Record<string, unknown> {
  const { kind, name, prompts, loreEntries, regexScripts, examples } = summarise(parsed);
  const entries = entriesOf(parsed);
  const constant = entries.filter(({ alwaysOn }) => alwaysOn);
  return {
    kind,
    name,
    prompts,
    regex_scripts: regexScripts,
    example_dialogues: examples,
    entries: loreEntries,
    constant_entries: constant.length,
    constant_enabled_entries: constant.filter(({ enabled }) => enabled).length,
    disabled_entries: entries.filter(({ enabled }) => !enabled).length,
    entries_with_secondary_keys: entries.filter(({ secondaryKeys }) => secondaryKeys.length > 0).length,
    positions_raw: [...new Set(entries.map(({ position }) => `${LORE_POSITIONS.indexOf(position)}`))].sort(),
    ...(parsed.kind === "card" && {
      alternate_greetings: parsed.persona.card.alternateGreetings.length,
      has_depth_prompt: parsed.persona.contextNote.text !== "",
    }),
    ...(parsed.kind === "preset" && {
      temperature: parsed.preset.samplers.temperature,
      enabled_order: parsed.preset.prompts.filter(({ enabled }) => enabled).map(({ id }) => id),
      in_chat_prompts: Object.fromEntries(
        parsed.preset.prompts.flatMap(({ inChat, id, depth }) => (inChat ? [[id, depth]] : [])),
      ),
    }),
  };
}

function promptOf(parsed: ParsedFile, message: string) {
  const files = {
    card: parsed.kind === "card" ? parsed : undefined,
    preset: parsed.kind === "preset" ? parsed : undefined,
    lorebooks: parsed.kind === "lorebook" ? [parsed] : [],
  };
  return promptFromFiles({ ...files, message, user: "Ada", seed: 1 })
    .messages.map(({ content }) => content)
    .join("\n");
}

/** The longest stretch of a text that no macro changes. */
const plainPart = (text: string) =>
  text
    .replace(/\{\{\/\/.*?\}\}|\{\{#?if.*\{\{\/if\}\}/gs, "\n")
    .split(/\{\{.*?\}\}|<(?:user|bot|char)>|\n/i)
    .reduce((longest, part) => (part.trim().length > longest.length ? part.trim() : longest), "");

/** The paths of all values that a JSON document holds, apart from empty ones. */
function pathsIn(value: unknown, path = ""): string[] {
  if (typeof value !== "object" || value === null) return value ? [path] : [];
  return Object.entries(value).flatMap(([key, inner]) =>
    pathsIn(inner, Array.isArray(value) ? path : `${path}.${key}`),
  );
}

describe.skipIf(!present)("the sample files", () => {
  test("are all in facts.json, apart from the memory benchmark's, which are refused", () => {
    const samples = readdirSync(FOLDER).filter((name) => /^(card|preset|lorebook|chat)-/.test(name));
    expect(samples.sort()).toEqual(FACTS.map(([name]) => name).sort());
    for (const name of readdirSync(join(FOLDER, "locomo"))) {
      expect(() => parseFile(read(`locomo/${name}`), name)).toThrow(
        /no SillyTavern chat log|no kind that Troupe knows/,
      );
    }
  });

  test.each(FACTS)("%s agrees with its facts and builds a prompt", (name, facts) => {
    const parsed = parseFile(read(name), name);
    const found = factsOf(parsed);
    // Null and "None" stand for what the file leaves to a default.
    const stated = Object.entries(facts).filter(
      ([key, value]) => key in found && value !== null && `${value}` !== "None",
    );
    expect(Object.fromEntries(stated.map(([key]) => [key, found[key]]))).toEqual(Object.fromEntries(stated));

    const entry = entriesOf(parsed).find(({ enabled, delay }) => enabled && delay === 0);
    const message = `Tell me about ${entry?.keys[0] ?? "yourself"}.`;
    const main = parsed.kind === "preset" ? parsed.preset.prompts.find(({ id }) => id === "main") : undefined;
    const texts = [message, entry?.content, main?.content, parsed.kind === "card" && parsed.persona.prompt];
    const prompt = promptOf(parsed, message);
    for (const text of texts) if (text) expect(prompt).toContain(plainPart(text));
    expect(prompt).not.toMatch(/\{\{(char|user|if|trim|getvar|\/\/)/i);
  });

  test("import, and survive export and another import", async () => {
    const { upload, download } = importing(await startInProcess());
    for (const [name] of FACTS) {
      const original = parseFile(read(name), name);
      const { id } = await upload(read(name), { name });
      for (const path of EXPORTS[original.kind]) {
        const exported = await download(path.replace(":id", id));
        const again = parseFile(exported, "export");
        expect(await upload(exported), name).toMatchObject({
          kind: original.kind,
          loreEntries: entriesOf(original).length,
        });
        expect(entriesOf(again), name).toEqual(entriesOf(original));
        if (original.kind === "chat" || again.kind === "chat") continue;
        expect(pathsIn(again.extra), name).toEqual(expect.arrayContaining(pathsIn(original.extra)));
        if (original.kind === "card")
          expect(again, name).toMatchObject({ name: original.name, persona: original.persona });
        if (original.kind === "preset")
          expect(again, name).toMatchObject({ name: original.name, preset: original.preset });
      }
    }
  });
});
