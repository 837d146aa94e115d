import { expect, test } from "vitest";
import type { NamedExpression } from "./collection.ts";
import { judgeStates } from "./expression-state.ts";

const around = {
  platform: { id: "discord", label: "Discord" },
  personas: [
    { id: "wren", name: "Wren" },
    { id: "bard", name: "Bard" },
  ],
};

const link = (callName: string, more = {}) =>
  ({ kind: "link", callName, enabled: true, unavailable: null, rejection: null, ...more }) as NamedExpression;

const crowd = (more = {}) =>
  Array.from({ length: 100 }, (_, index) => link(`A ${index}`, { description: "word ".repeat(20), ...more }));

test.each([
  ["past_cap", /no persona is told/, crowd()],
  ["limited", /full for Bard\./, crowd({ personaIds: ["bard"] })],
])("what the token cap leaves out is %s", (code, reason, others) => {
  const last = link("Zed");
  const stateOf = judgeStates("stickers", [last, ...others], around);
  expect(stateOf(last)).toEqual({ code, reason: expect.stringMatching(reason) });
  expect(stateOf(others[0]).code).toBe("ready");
});

test("those that are turned off take up no room", () => {
  const last = link("Zed");
  expect(judgeStates("stickers", [last, ...crowd({ enabled: false })], around)(last).code).toBe("ready");
});
