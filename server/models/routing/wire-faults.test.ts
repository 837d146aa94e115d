import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { modelCalls, runs } from "../../../db/schema/index.ts";
import { startRouting } from "../../../e2e/support/start-routing.ts";
import { shown } from "../../../e2e/support/start-tavern.ts";

const NOTICE = "bot: I can't answer right now. An admin can see why in the Troupe dashboard.";

const OUT_OF_QUOTA = {
  openai: { status: 429, code: "insufficient_quota", message: "You exceeded your current quota." },
  anthropic: { status: 400, message: "Your credit balance is too low to access the API." },
  google: {
    status: 429,
    body: {
      error: {
        code: 429,
        status: "RESOURCE_EXHAUSTED",
        message: "You exceeded your current quota.",
        details: [{ violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] }],
      },
    },
  },
};

/** Each fault, how Troupe must read it, and how often it is worth sending. */
const faults = (format) => [
  ["401", { status: 401 }, "bad_key", 1],
  ["429", { status: 429, retryAfter: 0.01 }, "rate_limit", 3],
  ["quota", OUT_OF_QUOTA[format], "quota", 1],
  ["500", { status: 500 }, "server_error", 3],
  ["529", { status: 529 }, "server_error", 3],
  ["cut", { text: "Half of a", ending: "cut" }, "cut_stream", 3],
  ["stall", null, "timeout", 1],
];

test.each(["openai", "anthropic", "google"])(
  "each fault in the %s format ends in one notice, or with a fallback in one clean reply",
  async (format) => {
    const t = await startRouting();
    const spare = await t.connect("spare");
    const cases = [];
    for (const [name, reply, kind, sent] of faults(format)) {
      const fake = await t.connect(`m-${name}`, { fake: { format }, provider: { kind: format } });
      const channel = t.tavern.addChannel(name);
      await t.set({ modelId: fake.id, stallSeconds: reply ? 0 : 1 }, name);
      cases.push({ name, reply, kind, sent, fake, channel });
    }

    async function play() {
      for (const { reply, fake, channel } of cases.slice(0, -1)) {
        fake.defaultReply = reply;
        t.ada.mention(channel, "Hello?");
      }
      await t.ran(cases.length - 1);
      // Alone, so that the other runs do not use up its few seconds.
      cases.at(-1).fake.hold().send("Half of a");
      t.ada.mention(cases.at(-1).channel, "Hello?");
      await t.ran(1);
    }
    await play();
    for (const { name, kind, sent, fake, channel } of cases) {
      const calls = await t.db.select().from(modelCalls).where(eq(modelCalls.modelId, fake.id));
      const seen = {
        name,
        posts: shown(channel),
        sent: fake.requests.length,
        kinds: calls.map((call) => call.errorKind),
      };
      expect(seen).toEqual({ name, posts: [NOTICE], sent, kinds: Array(sent).fill(kind) });
      // What was begun is paid for, and what was refused is not.
      expect(calls.every((call) => call.inputTokens > 0)).toBe(["cut", "stall"].includes(name));
    }
    for (const { reason } of await t.db.select().from(runs))
      expect(reason).toMatch(/127\.0\.0\.1|wrote nothing for 1 s/);

    await t.set({ fallbackModelIds: [spare.id] });
    await t.set({ stallSeconds: 2 }, "stall");
    await play();
    for (const { channel } of cases) expect(shown(channel)).toEqual([NOTICE, "bot: This is spare."]);
    expect(spare.requests).toHaveLength(cases.length);
    expect(spare.requests.map(({ prompt }) => prompt).join()).not.toMatch(/Half of a|can't answer/);
  },
);
