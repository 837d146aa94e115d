import { expect, test } from "vitest";
import { build, GROUP, longChat } from "./test-chat.ts";

const directed = {
  messages: longChat(7),
  conversation: { ...GROUP, ageRestricted: true },
  contentInstruction: "Swearing is fine.",
  impersonate: { id: "bo", name: "Bo" },
  stopRequested: true,
  manualPrompt: "Rhyme.",
  guidance: ["Be brief."],
  nudge: { text: "Take notes.", depth: 1 },
};

test("puts guidance above the last exchange, then the directives, and the content instruction last", () => {
  expect(build(directed).outline.slice(-9)).toEqual([
    "Bo: line 4",
    "GUIDANCE",
    "line 5",
    "NUDGE",
    "Ada: line 6",
    "MANUAL_PROMPT",
    "STOP_REQUEST",
    "IMPERSONATION",
    "CONTENT_INSTRUCTION",
  ]);
});

test("keeps directives and the nudge apart from the context items", () => {
  const context = build(directed);
  expect(context.turn.length - context.contextItems.length).toBe(6);
  expect(context.tailDirectives).toHaveLength(3);
  expect(context.tailDirectives[2]?.text).toContain("next message of Bo");
  expect(context.lowerPriorityTailDirectives[0]?.text).toBe("Be brief.");
  expect(context.uncensorDirective?.text).toBe("Swearing is fine.");
  expect(context.nudgeItem?.depth).toBe(1);
});

test("withholds the content instruction where the conversation is not age-restricted", () => {
  const context = build({ ...directed, conversation: GROUP });
  expect(JSON.stringify(context.turn)).not.toContain("Swearing");
  expect(context.decisions).toEqual([{ kind: "content-instruction-withheld" }]);
});

test("has no content instruction of its own", () => {
  expect(build({ conversation: directed.conversation }).uncensorDirective).toBeNull();
});
