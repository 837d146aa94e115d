import { expect, test } from "vitest";
import { build, chat } from "../test-chat.ts";
import { carded, onWire } from "../test-imports.ts";

test("a card takes full effect without a preset", async () => {
  const card = {
    nickname: "Birdie",
    personality: "Dry",
    scenario: "{{user}} is backstage.",
    systemPrompt: "{{original}} Then be {{char}}.",
    postHistory: "{{original}}Stay in character.",
    noteRole: "assistant",
    creatorNotes: "Not for the model",
    examples:
      "You: no one by that name\n<START>\nAt dawn.\n{{user}}: Tea?\r\n{{char}}: Yes.\nAnd cake: two.\n<start>\nWren: Hm.",
  };
  const context = build({
    persona: carded(card, { contextNote: { text: "I am {{char}}.", depth: 1 } }),
    messages: chat("Ada: 1", "Wren: 2", "Ada: 3", "Wren: 4", "Ada: 5"),
  });
  await expect(`${onWire(context).lines.join("\n\n=== ")}\n`).toMatchFileSnapshot("../snapshots/card.txt");
  expect(context.turn[0].text).toBe("Be kind. Then be Birdie.");
  expect(context.turn.filter(({ key }) => key.startsWith("example")).map(({ role }) => role)).toEqual([
    "system",
    "system",
    "user",
    "assistant",
    "assistant",
  ]);
  expect(context.turn.at(-1).text).toBe("Stay in character.");
  expect(context.decisions).toEqual([{ kind: "card-override", field: "systemPrompt" }]);
});
