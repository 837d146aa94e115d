import { expect, test } from "vitest";
import { PRESET, parseAs, unknownFields } from "../test-files.ts";
import { defaultPreset } from "./default-preset.ts";
import { writePreset } from "./write-preset.ts";

const orderOf = (file: object) =>
  parseAs("preset", file)
    .preset.prompts.map(({ id, enabled }) => (enabled ? id : `(${id})`))
    .join(" ");

const ORDER = "main (off) worldInfoBefore charDescription worldInfoAfter nudge chatHistory (spare)";

test("the current order decides, and a prompt outside it goes last, switched off", () => {
  expect(orderOf(PRESET)).toBe(ORDER);
  expect(parseAs("preset", PRESET, "Terse.json")).toMatchObject({
    name: "Terse",
    promptsInFile: 5,
    preset: {
      prompts: expect.arrayContaining([
        expect.objectContaining({ role: "user", inChat: true, depth: 0, triggers: ["normal"] }),
      ]),
      samplers: { temperature: 0.65, topK: null, seed: null, reasoningEffort: null },
      formats: { lore: "[Lore: {0}]" },
      names: "always",
      squash: true,
    },
    said: expect.stringContaining("switched off: “Spare”"),
  });
});

test("without the current order, the older one or else the default one is used", () => {
  const [older] = PRESET.prompt_order;
  expect(
    orderOf({ ...PRESET, prompt_order: [{ character_id: 1, order: [{ identifier: "off" }] }, older] }),
  ).toMatch(/^chatHistory main \(/);
  expect(orderOf({ prompts: PRESET.prompts })).toMatch(/^main worldInfoBefore .* jailbreak \(spare\)/);
  expect(parseAs("preset", { prompts: PRESET.prompts }).said).toContain("no prompt order");
});

test("prompt-list and combined exports are presets", () => {
  const data = { prompts: PRESET.prompts, prompt_order: PRESET.prompt_order[1]?.order };
  expect(orderOf({ version: 1, type: "full", data })).toBe(ORDER);
  expect(orderOf({ preset: PRESET, instruct: { input_sequence: "" } })).toBe(ORDER);
});

test("a legacy preset fills the default prompts, and its old names are understood", () => {
  const legacy = {
    main_prompt: "Old main.",
    jailbreak_prompt: "",
    names_in_completion: true,
    image_inlining: true,
  };
  const { preset, promptsInFile, extra } = parseAs("preset", {
    ...legacy,
    custom_prompt_post_processing: "claude",
  });
  const prompts = defaultPreset().prompts.map((prompt) =>
    prompt.id === "main" ? { ...prompt, content: "Old main." } : prompt,
  );
  expect(preset).toMatchObject({ prompts, names: "field", postProcessing: "merge" });
  expect([promptsInFile, extra]).toEqual([0, { media_inlining: true }]);
  expect(parseAs("preset", { temperature: "0,9" }).preset.samplers.temperature).toBe(0.9);
});

test("endpoints and passwords are removed wherever they are, and only filled ones are named", () => {
  const parsed = parseAs("preset", {
    ...PRESET,
    proxy_password: "hunter2",
    custom_include_headers: "Authorization: hunter2",
    custom_url: "",
    prompts: [{ identifier: "main", reverse_proxy: "https://hunter2.example" }],
    extensions: { tool: { profiles: [{ apiKey: "hunter2", colour: "teal" }] } },
  });
  expect(JSON.stringify(parsed)).not.toMatch(/hunter2|custom_url/);
  expect(parsed.extra.extensions).toEqual({ tool: { profiles: [{ colour: "teal" }] } });
  for (const name of ["proxy_password", "custom_include_headers", "reverse_proxy", "apiKey"]) {
    expect(parsed.said).toContain(name);
  }
});

test("limits, idle settings and values that make no sense are said", () => {
  const { said } = parseAs("preset", {
    openai_max_tokens: 300,
    openai_max_context: 4095,
    n: 2,
    min_p: 0.05,
    repetition_penalty: 1,
    top_p: "high",
  });
  expect(said).toMatch(
    /no effect: n\..*servers: min_p\..*limited to at most 300 tokens.*4,095 tokens is off.*defaults apply: top_p/s,
  );
});

test("an export keeps unknown fields and the unlisted prompt as they came, and shows edits", () => {
  const parsed = parseAs("preset", PRESET);
  const file = writePreset(parsed);
  expect(parseAs("preset", file).preset).toEqual(parsed.preset);
  expect(unknownFields(file)).toEqual(unknownFields(PRESET));
  expect(file).toMatchObject({
    prompt_order: PRESET.prompt_order,
    seed: -1,
    top_k: 0,
    reasoning_effort: "auto",
  });
  expect(JSON.stringify(file)).not.toContain("troupe");

  parsed.preset.prompts = parsed.preset.prompts.map((prompt) => ({ ...prompt, enabled: true }));
  parsed.preset.samplers = { ...parsed.preset.samplers, temperature: null, limitContext: true };
  expect(orderOf(writePreset(parsed))).toBe(ORDER.replace(/[()]/g, ""));
  expect(parseAs("preset", writePreset(parsed)).preset.samplers).toEqual(parsed.preset.samplers);
});

test.each([
  ["openrouter", true],
  ["claude", false],
  [undefined, false],
])(
  "under the source %s, a prefill is for Claude only: %s. Either choice survives an export",
  (source, only) => {
    const parsed = parseAs("preset", { ...PRESET, chat_completion_source: source, assistant_prefill: "So" });
    expect([parsed.preset.prefillClaudeOnly, parsed.said.includes("Claude models only")]).toEqual([
      only,
      only,
    ]);
    expect(JSON.stringify(writePreset(parsed))).not.toContain("troupe");
    for (const prefillClaudeOnly of [true, false]) {
      const preset = { ...parsed.preset, prefillClaudeOnly };
      const file = writePreset({ ...parsed, preset });
      expect([file.chat_completion_source, parseAs("preset", file).preset]).toEqual([source, preset]);
    }
  },
);

test("what will defeat the prompt cache is named, and nothing else", () => {
  const prompts = [
    { identifier: "dice", content: "{{random::a::b}}" },
    { identifier: "clock", content: "{{time}}" },
    { identifier: "steady", content: "{{pick::a::b}} {{// {{time}}}}" },
    { identifier: "off", content: "{{time}}" },
    { identifier: "near", content: "{{time}}", injection_position: 1, injection_depth: 1 },
    { identifier: "chatHistory" },
    { identifier: "late", content: "{{time}}" },
  ];
  const script = (scriptName: string, more: object) => ({
    scriptName,
    findRegex: "a",
    placement: [2],
    promptOnly: true,
    ...more,
  });
  const { said } = parseAs("preset", {
    prompts,
    prompt_order: prompts.map(({ identifier }) => ({ identifier, enabled: identifier !== "off" })),
    extensions: {
      regex_scripts: [
        script("Old", { minDepth: 8 }),
        script("New", { maxDepth: 1 }),
        script("Always", {}),
        script("Off", { minDepth: 8, disabled: true }),
      ],
    },
  });
  expect(said).toMatch(/macros above the history defeat the prompt cache[^:]*: “dice” and “clock”\./);
  expect(said).toMatch(/grow older defeat the prompt cache[^:]*: “Old”\./);
});
