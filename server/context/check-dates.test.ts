import { expect, test } from "vitest";
import { build, chat } from "./test-chat.ts";

const invalid = new Date("soon");

test.each([
  ["`sentAt` of message m1", { messages: chat("Ada: a", ["Bo: b", { sentAt: invalid }]) }, {}],
  ["`sentAt` of message m0", { messages: chat(["Bo: b", { sentAt: "2026-03-09" }]) }, {}],
  ["`at` of recalled entry 0", { recalled: [{ kind: "memory", text: "a", at: invalid }] }, {}],
  ["`now`", {}, { now: invalid }],
])("names an invalid %s", (what, input, world) => {
  expect(() => build(input, world)).toThrow(`${what} is not a valid date`);
});
