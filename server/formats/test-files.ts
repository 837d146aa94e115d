import { zipSync, zlibSync } from "fflate";
import { pngChunk } from "./bytes/png.ts";
import { parseFile } from "./parse-file.ts";
import type { ParsedFile } from "./parsed-file.ts";

// Files for tests, as other programs write them. Every field that starts with `x_` is unknown to Troupe.

export const json = (value: unknown) => Buffer.from(JSON.stringify(value, null, 2));

export const base64 = (value: unknown) => json(value).toString("base64");

export const textChunk = (keyword: string, text: string) =>
  pngChunk("tEXt", Buffer.from(`${keyword}\0${text}`));

/** A real picture, two pixels wide and three high, with these chunks after its image data. */
export function png(...chunks: Uint8Array[]) {
  const row = [0, 30, 120, 116, 30, 120, 116];
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    pngChunk("IHDR", Uint8Array.of(0, 0, 0, 2, 0, 0, 0, 3, 8, 2, 0, 0, 0)),
    pngChunk("IDAT", zlibSync(Uint8Array.from([...row, ...row, ...row]))),
    ...chunks,
    pngChunk("IEND", new Uint8Array()),
  ]);
}

export const zip = (files: Record<string, Uint8Array>) => Buffer.from(zipSync(files));

const script = {
  id: "soften",
  scriptName: "Soften oaths",
  findRegex: "/barnacles/gi",
  replaceString: "bother",
  placement: [1, 2],
  promptOnly: true,
  minDepth: null,
  maxDepth: 6,
  x_script: 1,
};

export const CHARACTER_BOOK = {
  name: "The lighthouse",
  x_book: 2,
  entries: [
    {
      id: 7,
      keys: ["lamp"],
      content: "The lamp burns whale oil.",
      enabled: true,
      insertion_order: 20,
      position: "before_char",
      use_regex: true,
      x_entry: 3,
      extensions: {
        position: 4,
        depth: 2,
        role: 1,
        scan_depth: 5,
        match_scenario: true,
        display_index: 9,
        x_ext: 4,
      },
    },
    {
      id: 8,
      keys: [],
      content: "It is always October.",
      constant: true,
      enabled: false,
      position: "after_char",
    },
  ],
};

export const CARD = {
  spec: "chara_card_v3",
  spec_version: "3.0",
  name: "A stale name",
  x_root: 5,
  data: {
    name: "Marisól",
    description: "{{char}} keeps the lighthouse.\nShe hates gulls.",
    personality: "Dry and exact.",
    scenario: "A storm is coming.",
    first_mes: "Wipe your boots, {{user}}.",
    mes_example: "<START>\n{{user}}: Busy?\n{{char}}: Always.",
    system_prompt: "{{original}} Speak like a keeper.",
    post_history_instructions: "Mention the weather.",
    alternate_greetings: ["You again."],
    tags: ["sea"],
    character_version: "3",
    character_book: CHARACTER_BOOK,
    x_data: { nested: [6] },
    extensions: {
      depth_prompt: { prompt: "The stairs creak.", depth: 1, role: "user", x_depth: 7 },
      regex_scripts: [script],
      x_extension: 8,
    },
  },
};

export const NATIVE_BOOK = {
  x_book: 1,
  entries: {
    3: {
      uid: 3,
      key: ["reef", "/sh(oa|e)l/i"],
      keysecondary: ["north"],
      selectiveLogic: 2,
      comment: "The reef",
      content: "The reef has sunk eleven ships.",
      order: 40,
      position: 1,
      sticky: 2,
      probability: 100,
      delayUntilRecursion: false,
      characterFilter: { isExclude: true, names: ["Tobin"], tags: [], x_filter: 2 },
      x_entry: 3,
    },
    4: { uid: 4, key: ["fog"], content: "Fog comes at dusk.", disable: true },
  },
};

const listed = (...ids: string[]) => ids.map((identifier) => ({ identifier, enabled: identifier !== "off" }));

export const PRESET = {
  temperature: 0.65,
  top_k: 0,
  seed: -1,
  reasoning_effort: "auto",
  names_behavior: 2,
  squash_system_messages: true,
  wi_format: "[Lore: {0}]",
  x_root: 1,
  prompts: [
    { identifier: "spare", name: "Spare", content: "Never sent.", enabled: true },
    { identifier: "chatHistory", name: "History", marker: true, system_prompt: true },
    { identifier: "main", name: "Main", role: "system", content: "Write one short paragraph.", x_prompt: 2 },
    { identifier: "off", name: "Off", content: "Rhyme.", enabled: true },
    {
      identifier: "nudge",
      role: "user",
      content: "Stay terse.",
      injection_position: 1,
      injection_depth: 0,
      injection_trigger: ["normal"],
    },
  ],
  prompt_order: [
    { character_id: 100000, order: listed("chatHistory", "main") },
    {
      character_id: 100001,
      x_list: 3,
      order: [
        { identifier: "main", enabled: true, x_place: 4 },
        ...listed("off", "worldInfoBefore", "charDescription", "worldInfoAfter", "nudge", "chatHistory"),
      ],
    },
  ],
  extensions: { regex_scripts: [script], x_extension: 5 },
};

export const TOMORI = {
  version: "1.0.0",
  type: "preset",
  data: {
    tomori_nickname: "こより",
    persona_prompt: "{bot} folds paper.",
    attribute_list: ["Patient", "Left-handed"],
    sample_dialogues_in: ["What is that?", "__UNPAIRED_SAMPLE_DIALOGUE__"],
    sample_dialogues_out: ["A crane.", "Hold still."],
    trigger_words: ["koyori"],
    physical_appearance_tags: ["ink stains"],
    x_data: 1,
    lorebook_entries: [
      {
        title: "Paper",
        content: "Mulberry.",
        keys: ["paper"],
        trigger_chance: 50,
        placement: 1,
        channel_disc_ids: ["42"],
      },
    ],
  },
};

export const CHAT_ROWS = [
  { user_name: "unused", character_name: "unused", chat_metadata: { variables: { mood: "wary", oil: 3 } } },
  { name: "Marisól", is_user: false, mes: "Wipe your boots.", send_date: "2024-03-01T10:00:00.000Z" },
  { name: "Ines", is_user: true, mes: "Is the lamp lit?", send_date: 1709287260000 },
  { name: "Ines", is_user: true, is_system: true, mes: "Nobody should read this." },
  { name: "System", mes: "Thunder rolls.", extra: { type: "narrator" } },
  { name: "Marisól", mes: "Since dusk.", swipes: ["No.", "Since dusk.", "Look up."], swipe_id: 1 },
];

export const jsonLines = (rows: unknown[]) =>
  Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join(""));

/** Every unknown field in a value, with what it holds. */
export function unknownFields(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value)
    .flatMap(([key, inner]) =>
      key.startsWith("x_") ? `${key}=${JSON.stringify(inner)}` : unknownFields(inner),
    )
    .sort();
}

/** Parses a file that must be of this kind. An object is written as JSON first. */
export function parseAs<Kind extends ParsedFile["kind"]>(kind: Kind, file: object, name = "file.json") {
  const parsed = parseFile(file instanceof Uint8Array ? file : json(file), name);
  const is = (found: ParsedFile): found is Extract<ParsedFile, { kind: Kind }> => found.kind === kind;
  if (!is(parsed)) throw new Error(`That is a ${parsed.kind}, not a ${kind}.`);
  return { ...parsed, said: parsed.notes.map(({ text }) => text).join("\n") };
}
