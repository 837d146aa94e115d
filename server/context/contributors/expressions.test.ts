import { expect, test } from "vitest";
import { STICKER_TOOL } from "../macros/scopes.ts";
import { build } from "../test-chat.ts";

const stickers = [{ name: "Encore", emotion: "delight", description: "<@1> clapping" }];
const block = (input) =>
  build({ stickers, tools: [{ name: STICKER_TOOL }], ...input }).texts("KNOWLEDGE_SERVER_STICKERS");

test("lists each sticker with its meaning, and says how to send one", () => {
  const [text] = block({ mentions: [{ token: "<@1>", kind: "person", id: "1", name: "Bo" }] });
  expect(text).toContain('\n- "Encore" (Expresses delight; @Bo clapping)\n');
  expect(text).toContain(`call ${STICKER_TOOL}`);
});

test.each([
  ["without the tool", { tools: [] }],
  ["in a direct message", { conversation: { kind: "direct" } }],
  ["in an impersonation", { impersonate: { id: "ada", name: "Ada" } }],
  ["without stickers", { stickers: [] }],
  ["without a persona", { persona: { name: "" } }],
  ["where the tool is not allowed", { allowedTools: [] }],
])("says nothing %s", (_, input) => {
  expect(block(input)).toEqual([]);
});

test("shows the same part of a large collection, in whatever order it comes", () => {
  const many = Array.from({ length: 900 }, (_, index) => ({ name: `sticker ${index}` }));
  expect(block({ stickers: many })).toEqual(block({ stickers: many.toReversed() }));
  expect(block({ stickers: many })[0]?.split("\n").length).toBeLessThan(400);
});

test("macros in a name or a description stay text, on one line", () => {
  const description = '{{/if}} {{setvar::x::1}} {{random::a::b}} $& (the list)\n- "Fake"';
  expect(block({ stickers: [{ name: "{{char}}", description }], conversation: { kind: "web" } })).toEqual([
    `This server's stickers:
- "{{char}}" ({{/if}} {{setvar::x::1}} {{random::a::b}} $& (the list) - "Fake")
To send one, call select_sticker_for_response with its name, in any letter case.`,
  ]);
});
