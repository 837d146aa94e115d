import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { runProgram } from "./program.ts";

const folder = mkdtempSync(join(tmpdir(), "troupe-prompt-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function file(name, ...lines) {
  const path = join(folder, name);
  writeFileSync(path, lines.map((line) => JSON.stringify(line)).join("\n"));
  return path;
}

const CARD = file("card.json", {
  spec: "chara_card_v2",
  data: {
    name: "Moss",
    description: "{{char}} keeps a lighthouse.",
    first_mes: "{{setvar::mood::calm}}Evening, {{user}}.",
    character_book: { entries: [{ keys: ["lamp"], content: "The lamp burns oil.", enabled: true }] },
    extensions: { regex_scripts: [{ findRegex: "/lantern/g", replaceString: "lamp", placement: [1] }] },
  },
});
const PRESET = file("preset.json", {
  prompts: [
    { identifier: "main", content: "Be {{getvar::mood}}. {{roll::d1000000}}" },
    { identifier: "charDescription", marker: true },
    { identifier: "worldInfoAfter", marker: true },
    { identifier: "chatHistory", marker: true },
  ],
  prompt_order: [
    {
      character_id: 100001,
      order: ["main", "charDescription", "worldInfoAfter", "chatHistory"].map((identifier) => ({
        identifier,
        enabled: true,
      })),
    },
  ],
});
const BOOK = file("book.json", { entries: { 0: { key: ["gull"], content: "Gulls steal.", position: 1 } } });
const CHAT = file(
  "chat.jsonl",
  { user_name: "Ada", character_name: "Moss", chat_metadata: { variables: { mood: "stern" } } },
  { name: "Ada", is_user: true, mes: "A gull!" },
  { name: "Moss", is_user: false, is_system: true, mes: "Hidden." },
  { name: "Moss", is_user: false, mes: "Shoo." },
);

async function troupePrompt(...args) {
  const output = vi.spyOn(process.stdout, "write").mockClear().mockReturnValue(true);
  const errors = vi.spyOn(console, "error").mockClear().mockReturnValue();
  const status = await runProgram(["node", "troupe", "prompt", "--json", ...args]);
  return { status, printed: output.mock.calls.join(""), error: errors.mock.calls.join("") };
}

test("a card's greeting, book and scripts take effect under a preset, the same for the same seed", async () => {
  const withSeed = (seed) =>
    troupePrompt(
      "--card",
      CARD,
      "--preset",
      PRESET,
      "--user",
      "Bo",
      "--message",
      "The lantern?",
      "--seed",
      seed,
    );
  const { printed } = await withSeed("1");
  expect(JSON.parse(printed).messages).toEqual([
    { role: "system", content: expect.stringMatching(/^Be calm\. \d+\n\nMoss keeps a lighthouse\.$/) },
    { role: "user", content: expect.stringContaining("The lamp burns oil.") },
    { role: "assistant", content: "Evening, Bo." },
    { role: "user", content: "The lamp?" },
  ]);
  expect((await withSeed("1")).printed).toBe(printed);
  expect((await withSeed("2")).printed).not.toBe(printed);
});

test("a log takes the greeting's place, with its variables and without its hidden messages", async () => {
  const { printed } = await troupePrompt(
    "--card",
    CARD,
    "--preset",
    PRESET,
    "--chat",
    CHAT,
    "--lore",
    BOOK,
    "--exact-lore",
  );
  const [system, ...turns] = JSON.parse(printed).messages;
  expect(system.content).toMatch(/^Be stern\..*Gulls steal\.$/s);
  expect(turns[1]).toEqual({ role: "assistant", content: "Shoo." });
  expect(printed).not.toMatch(/Hidden|Evening/);
});

test.each([
  [["--card", PRESET], "preset.json is a preset, not a character card. Pass it with --preset."],
  [["--lore", join(folder, "none.json")], "none.json: There is no such file."],
  [["--seed", "soon"], "--seed takes a whole number"],
])("%j fails with its cause", async (args, cause) => {
  expect(await troupePrompt(...args)).toEqual({
    status: 1,
    printed: "",
    error: expect.stringContaining(cause),
  });
});
