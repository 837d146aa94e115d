import { describe, expect, test } from "vitest";
import { describeDecision, explainPrefixBreak, STICKER_TOOL } from "../index.ts";
import { build, cachedPrefix, chat, GROUP, longChat } from "../test-chat.ts";
import { book, carded, onWire, presetOf } from "../test-imports.ts";

const MAIN = { id: "main", content: "Main" };
const CARD = carded({ personality: "Dry", scenario: "Stage", examples: "<START>\n{{user}}: Q\n{{char}}: A" });
const TALK = chat("Ada: 1", "Wren: 2", "Ada: 3");
const under = (preset, input = {}) => build({ systemPrompt: null, messages: TALK, preset, ...input });
const SHORT = { CLOCK: "slot", PARTICIPANTS: "people" };
const outline = ({ turn }) => turn.map(({ tag, text }) => SHORT[tag] ?? text);
const kinds = ({ decisions }) => decisions.map(({ kind }) => kind);
const off = (id) => ({ id, enabled: false });

describe("order", () => {
  test("prompts and markers follow the list, in their roles and formats", () => {
    const preset = presetOf(
      [
        { id: "scenario", content: "ignored" },
        MAIN,
        { content: "Off", enabled: false },
        { content: "Swipes", triggers: ["swipe"] },
        { id: "charPersonality", role: "user" },
        "charDescription",
        "dialogueExamples",
        "chatHistory",
        { id: "jailbreak", name: "Last word", content: "After" },
      ],
      { formats: { scenario: "[At {{scenario}}]", newExample: "Example", newChat: "New" } },
    );
    const context = under(preset, { persona: CARD });
    expect(outline(context).join("|")).toBe(
      "[At Stage]|Main|Dry|You are Wren.|people|Example|Q|A|New|slot|1|2|3|After",
    );
    expect(context.turn.slice(1, 4).map(({ role, zone }) => `${role} ${zone}`)).toEqual([
      "system system",
      "user above-history",
      "system above-history",
    ]);
    expect(context.turn.at(-1).label).toBe("Last word");
    expect(outline(under(preset, { generation: "swipe" }))).toContain("Swipes");
  });

  test("in-chat prompts go by depth, order and role, and equals merge with the card's note", () => {
    const at = (content, depth, more) => ({ content, inChat: true, depth, ...more });
    const preset = presetOf([
      at("s1", 1),
      at("late", 1, { order: 200, role: "user" }),
      at("u", 1, { role: "user" }),
      at("a", 1, { role: "assistant" }),
      at("early", 1, { order: 1 }),
      at("top", 99),
      "chatHistory",
      at("s2", 1),
      at("end", 0),
    ]);
    const context = under(preset, {
      persona: { ...CARD, card: null, contextNote: { text: "note", depth: 1 } },
    });
    expect(outline(context).slice(2).join(" ")).toBe("slot top 1 2 early a u s1 s2 note late 3 end");
    expect(onWire(context).lines.at(-1)).toBe(
      "user: u\n\n[System: s1\ns2\nnote]\n\nlate\n\n3\n\n[System: end]",
    );
  });

  test("macros run in list order, after the card's and before its overrides, and not in prompts that are off", () => {
    const preset = presetOf([
      { id: "main", content: "{{.log += m}}Main" },
      { content: "[{{.late}}]{{.log += i}}", inChat: true, depth: 0 },
      { content: "{{.log += X}}", enabled: false },
      { content: "{{.log += p}}{{.late = set}}" },
      "charDescription",
    ]);
    const persona = carded({ systemPrompt: "{{.log += o}}{{original}}" }, { prompt: "{{.log = c}}Wren" });
    const first = under(preset, { persona });
    expect([first.variables.local.log, ...first.texts("PRESET_INSERT")]).toEqual(["cmipo", "[]"]);
    expect(under(preset, { persona, variables: first.variables }).texts("PRESET_INSERT")).toEqual(["[set]"]);
  });

  test("a marker that is off holds its material back and says so, and a missing one is supplied", () => {
    const hidden = under(presetOf([MAIN, off("charDescription"), off("chatHistory"), { content: "End" }]));
    expect(outline(hidden)).toEqual(["Main", "people", "slot", "3", "End"]);
    expect(hidden.decisions.map(describeDecision).slice(1)).toEqual([
      "The preset has switched the chat history off, so only the message being answered was sent.",
      "“Persona” was left out, because the preset has switched its place off.",
    ]);
    expect(outline(under(presetOf([MAIN]))).join("|")).toBe("Main|You are Wren.|people|slot|1|2|3");
    expect(outline(under(presetOf([{ content: "<{{description}}>" }]))).slice(0, 2)).toEqual([
      "<You are Wren.>",
      "people",
    ]);
  });

  test("missing markers are supplied above the examples", () => {
    const preset = presetOf([MAIN, "charDescription", "dialogueExamples", "chatHistory"]);
    const lorebooks = book({ content: "Lore", alwaysOn: true, position: "after" });
    expect(outline(under(preset, { persona: CARD, lorebooks })).join("|")).toMatch(
      /^Main\|You are Wren.\|Dry\|Stage\|Lore\|people\|Examples/,
    );
  });

  test.each([
    ["{{if personality}}T{{/if}}", "Dry"],
    ["{{if {{personality}}}}T{{/if}}", "Dry"],
    ["{{if personality}}{{personality}}{{/if}}", "Dry"],
    ["{{if mesExamples}}T{{/if}}", "Q"],
    ["{{if mesExamples}}{{mesExamples}}{{/if}}", "Q"],
  ])("testing is not quoting: under %s the material is sent once", (content, material) => {
    const { turn } = under(presetOf([{ content }]), { persona: CARD });
    expect(turn.filter(({ text }) => text.includes(material))).toHaveLength(1);
  });

  test("a preview with no messages keeps the slot and the inserts above what follows the history", () => {
    const preset = presetOf([MAIN, "chatHistory", { content: "After" }, { content: "In", inChat: true }]);
    expect(outline(under(preset, { messages: [] }))).toEqual([
      "Main",
      "You are Wren.",
      "slot",
      "In",
      "After",
    ]);
  });

  test("the user's profile fills its marker, once", () => {
    const participants = [{ id: "ada", name: "Ada", description: "A pilot" }];
    const preset = presetOf(["personaDescription", MAIN]);
    expect(under(preset, { participants }).turn.filter(({ text }) => text.includes("pilot"))).toMatchObject([
      { text: "A pilot" },
    ]);
    expect(under(preset, { participants, conversation: GROUP }).texts("PARTICIPANTS")[0]).toContain("pilot");
  });
});

describe("blocks that SillyTavern does not know", () => {
  const input = {
    persona: { ...CARD, attributes: ["Tall"] },
    systemPrompt: "House rules",
    channelPrompt: { text: "Rhyme", mode: "append" },
    conversation: GROUP,
    server: { name: "Home" },
    serverMemories: [{ text: "A memory" }],
    emojis: [{ name: "bow" }],
    stickers: [{ name: "Encore" }],
    tools: [{ name: STICKER_TOOL }],
    conditioning: [{ kind: "reward", text: "Puns" }],
    summary: { text: "Earlier" },
    recalled: [{ kind: "memory", text: "Once" }],
    serverNote: { text: "Note", depth: 1 },
    stopRequested: true,
  };
  const knowledge = ["INFO", "MEMORIES", "EMOJIS", "STICKERS"].map((name) => `KNOWLEDGE_SERVER_${name}`);
  const IDS = ["main", "charDescription", "charPersonality", "scenario", "dialogueExamples", "chatHistory"];

  test("are flushed at the first anchor that is on, and before the examples", () => {
    const { tags } = under(presetOf([{ content: "First" }, off("main"), ...IDS.slice(1)]), input);
    expect(tags.slice(0, 15)).toEqual([
      ...["PRESET_PROMPT", "PERSONA_PROMPT", "SYSTEM_PROMPT", "SYSTEM_CHANNEL_PROMPT", ...knowledge],
      ...["PERSONA_ATTRIBUTES", "PERSONA_PERSONALITY", "PERSONA_SCENARIO"],
      ...["CONDITIONING", "PARTICIPANTS", "SUMMARY", "DIALOGUE_SAMPLE"],
    ]);
  });

  test.each([
    ["empty", []],
    ["all off", IDS.map(off)],
    ["all in the chat", IDS.map((id) => ({ id, inChat: true }))],
    ["backwards", IDS.toReversed()],
    ["doubled", [...IDS, ...IDS]],
  ])("survive a preset that is %s", (_, prompts) => {
    const known = /^(PERSONA_(PROMPT|PERSONALITY|SCENARIO)|DIALOGUE_)/;
    const own = ({ tags }) => tags.filter((tag) => !known.test(tag)).sort();
    const context = under(presetOf(prompts), input);
    expect(own(context)).toEqual(own(under(null, input)));
    expect(new Set(context.turn.map(({ key }) => key)).size).toBe(context.turn.length);
  });
});

describe("a card's overrides", () => {
  const persona = carded({ systemPrompt: "<{{original}}|{{original}}>", postHistory: "Last {{original}}" });

  test("replace the text, and keep the role and the place", () => {
    const jailbreak = { id: "jailbreak", content: "word", role: "user", inChat: true, depth: 1 };
    const context = under(presetOf([MAIN, "chatHistory", jailbreak]), { persona });
    expect(context.turn[0].text).toBe("<Main|>");
    expect(context.turn.at(-2)).toMatchObject({ text: "Last word", role: "user" });
  });

  test("are refused, with a reason, where the prompt forbids them or is off", () => {
    const context = under(presetOf([{ ...MAIN, forbidOverrides: true }, off("jailbreak")]), { persona });
    expect(context.texts("PRESET_PROMPT")).toEqual(["Main"]);
    expect(context.decisions.slice(1).map(({ reason }) => reason)).toEqual(["forbidden", "off"]);
  });

  test("are not sent where the order lacks their prompt", () => {
    const context = under(presetOf(["charDescription", "chatHistory"]), { persona });
    expect(context.texts("PRESET_PROMPT")).toEqual([]);
    expect(context.decisions.slice(1).map(describeDecision)).toEqual([
      expect.stringMatching(/system prompt went unused.*no such prompt/),
      expect.stringMatching(/post-history instructions went unused.*no such prompt/),
    ]);
  });

  test("give way to a channel prompt that replaces the system prompt", () => {
    const context = under(presetOf([MAIN]), { persona, channelPrompt: { text: "Rhyme", mode: "replace" } });
    expect(outline(context).slice(0, 2)).toEqual(["Rhyme", "You are Wren."]);
  });
});

test.each([
  ["groups", undefined, "1|2"],
  ["groups", GROUP, "Ada: 1|Wren: 2"],
  ["none", GROUP, "Ada: 1|2"],
  ["field", undefined, "Ada: 1|2"],
  ["always", undefined, "Ada: 1|Wren: 2"],
])("names: %s in %o", (names, conversation, expected) => {
  const context = under(presetOf([], { names }), { conversation });
  expect(context.texts("DIALOGUE_MESSAGE").slice(0, 2).join("|")).toBe(expected);
});

test("a group and a history that ends with the persona get their closing lines", () => {
  const formats = {
    newChat: "New",
    newGroupChat: "Group",
    groupNudge: "Only {{char}}, to {{user}}",
    sendIfEmpty: "Go",
  };
  const context = under(presetOf(["chatHistory", { content: "After" }], { formats, names: "none" }), {
    conversation: GROUP,
    messages: TALK.slice(0, 2),
  });
  expect(outline(context).slice(2).join("|")).toBe("Group|slot|Ada: 1|2|Go|Only Wren, to Ada|After");
});

describe("the cache", () => {
  const preset = presetOf(
    [
      { id: "main", content: "{{.tone = {{pick::dry::warm}}}}Talk to {{user}}, {{.tone}}." },
      { content: "Hello from {{user}}", role: "user" },
      "chatHistory",
      { content: "{{user}} said {{lastMessage}} at {{time}}", inChat: true, depth: 4 },
      { content: "{{random::a::b}} {{incvar::turn}}" },
    ],
    { squash: true, formats: { newGroupChat: "With {{group}}", lore: "<{0}>" } },
  );
  const lorebooks = book(
    { content: "Steady for {{user}}", alwaysOn: true },
    { content: "Fired", keys: ["line 24"] },
  );

  test.each([
    ["a group", GROUP, longChat(29)],
    [
      "a private chat",
      { kind: "web" },
      longChat(43)
        .filter(({ author }) => author.id !== "bo")
        .map((message, position) => ({ ...message, position })),
    ],
  ])("holds byte for byte within a stride in %s", (_, conversation, all) => {
    const at = (length, variables) =>
      build(
        {
          preset,
          persona: CARD,
          lorebooks,
          conversation,
          variables,
          historySize: 20,
          messages: all.slice(0, length),
        },
        { now: new Date(Date.UTC(2026, 2, 9, 12, length)), random: () => (length % 2) * 0.9 },
      );
    let previous = at(20);
    for (let length = 21; length <= 29; length++) {
      const next = at(length, previous.variables);
      const prefix = cachedPrefix(previous.turn);
      expect(cachedPrefix(next.turn).slice(0, prefix.length)).toEqual(prefix);
      expect(next.turn[next.turn.findIndex((item) => item.cacheBoundary) + 1].zone).toBe("tail-slot");
      expect(kinds(next)).toEqual(["preset-applied"]);
      previous = next;
    }
    const request = onWire(previous, { provider: "anthropic", modelId: "claude-sonnet-4-6" });
    expect(JSON.stringify([request.instructions, request.messages]).match(/cacheControl/g)).toHaveLength(2);
  });

  test("a prompt that breaks it is named", () => {
    const counting = presetOf([{ name: "Counter", content: "Turn {{incvar::turn}}" }]);
    const first = under(counting);
    expect(first.decisions.map(describeDecision)[1]).toMatch(
      /^“Counter” has a macro above the cache boundary/,
    );
    expect(
      explainPrefixBreak(first.turn, under(counting, { variables: first.variables }).turn),
    ).toMatchObject({
      cause: "changing-macro",
      sentence: "A macro in “Counter” has a new value.",
    });
  });
});
