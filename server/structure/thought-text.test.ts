import * as fc from "fast-check";
import { expect, test } from "vitest";
import { mayLog } from "./may-log.ts";
import { THOUGHT_MARK, thoughtLog, thoughtSpoiler } from "./thought-text.ts";

test("no thought can leave its spoiler, ping, or outgrow a message", async () => {
  const pieces = [
    "||",
    "|",
    "\\",
    "```",
    "\n",
    "@everyone",
    "<@1>",
    ":wave:",
    "https://a.example",
    "😀",
    " ",
    "a",
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 80, size: "max" });
  await fc.assert(
    fc.property(text, (reasoning) => {
      const spoiler = thoughtSpoiler({ reasoning }, 100);
      expect(spoiler).toMatch(/^💭\u2060 \|\|[^|`]* \|\|$/u);
      for (const post of [spoiler, ...thoughtLog({ reasoning }, 100, "Mira", "#general")]) {
        expect(post).not.toMatch(/@everyone|<@1|:wave:|:\/\//);
        expect(post.startsWith(THOUGHT_MARK) && post.length <= 100 && post.isWellFormed()).toBe(true);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a log takes only what all of its readers can read", () => {
  const channel = (id, more = {}) => ({
    id,
    kind: "channel",
    restricted: false,
    access: [],
    ageRestricted: false,
    ...more,
  });
  const closed = (id, ...roles) =>
    channel(id, {
      restricted: true,
      access: roles.map((role) => ({ id: role.replace("-", ""), reads: role[0] !== "-" })),
    });
  const [open, staffLog] = [channel("open"), closed("log", "staff")];
  const thread = { ...channel("thread"), kind: "thread", parentId: "open", restricted: true };
  const may = (path, log) => mayLog(path, log, null);

  expect(may([open], channel("log"))).toBe(true);
  expect(may([open], staffLog)).toBe(true);
  expect(may([closed("vip", "staff", "vip")], staffLog)).toBe(true);
  expect(may([closed("vip", "vip")], staffLog)).toBe(false);
  expect(may([closed("vip", "-muted", "staff")], staffLog)).toBe(false);
  expect(may([closed("vip", "staff")], channel("log"))).toBe(false);
  expect(may([open, thread], staffLog)).toBe(false);
  expect(may([channel("adult", { ageRestricted: true })], staffLog)).toBe(false);
  expect(may([open], channel("log", { removedAt: new Date() }))).toBe(false);
});
