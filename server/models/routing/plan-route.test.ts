import { expect, test } from "vitest";
import { countTokens } from "../../context/index.ts";
import { judgeComplexity } from "./judge-complexity.ts";
import { planRoute } from "./plan-route.ts";

const priced = (input, output) => ({ input, output, cacheRead: input / 10, cacheWrite: input * 1.25 });
const model = (id, more = {}) => ({
  id,
  modelId: id,
  providerId: `${id}'s`,
  providerName: `${id}'s`,
  contextWindow: 200_000,
  maxOutputTokens: 1000,
  vision: true,
  tools: true,
  price: priced(3, 15),
  ...more,
});
const cheap = model("cheap", { price: priced(1, 5) });
const judge = (text, enclosures = 0) => judgeComplexity({ text, tokens: countTokens(text), enclosures });
const HARD = { complexity: judge("Prove that there is no largest prime.") };

function plan({ route = {}, need = {}, standing = {}, down = [], warm = [], underWay = undefined } = {}) {
  const { models, ...rest } = planRoute({
    route: {
      mode: "enforce",
      requested: model("main"),
      cheap,
      strong: model("strong"),
      fallbacks: [model("spare")],
      ...route,
    },
    need: { tokens: 10_000, vision: false, tools: true, complexity: judge("hi!"), ...need },
    standing: { blocked: null, warnings: [], preferCheap: false, ...standing },
    down: new Set(down.map((id) => `${id}'s`)),
    warm: new Map(warm),
    underWay,
  });
  return { ...rest, order: models.map(({ id }) => id).join(" "), said: rest.reasons.join(" ") };
}

test.each([
  ["good morning!", "simple"],
  ["おはよう", "simple"],
  ["Why is the sky blue?", "ordinary"],
  ["what's 17*23", "ordinary"],
  ["I walk into the tavern and look around. ".repeat(5), "ordinary"],
  ["fix this ```x = [```", "hard"],
  ["Who? Where? When?", "hard"],
  ["请翻译这句话", "hard"],
  ["word ".repeat(400), "hard"],
])("%.30s is %s", (text, level) => expect(judge(text).level).toBe(level));

test("a file makes small talk ordinary", () => expect(judge("look", 1).level).toBe("ordinary"));

test("the mode decides whether a simple turn is swapped, only suggested, or not weighed", () => {
  expect(plan()).toMatchObject({ order: "cheap main spare", saving: { on: cheap, applied: true } });
  expect(plan().said).toContain("about $0.013 on cheap, and $0.039 on main");
  expect(plan({ route: { mode: "suggest" } })).toMatchObject({
    order: "main spare",
    saving: { applied: false },
  });
  expect(plan({ route: { mode: "off" } })).toMatchObject({ order: "main spare", saving: undefined });
  expect(plan({ need: HARD })).toMatchObject({ order: "strong main spare", saving: undefined });
  expect(plan({ need: { complexity: judge("Why?") } }).order).toBe("main spare");
});

test("a warm cache keeps the requested model, unless the cheap one is warm too", () => {
  const staying = plan({ warm: [["main", 9800]] });
  expect(staying).toMatchObject({ order: "main spare", saving: undefined });
  expect(staying.said).toContain("9,800 of its tokens in a warm cache");
  expect(
    plan({
      warm: [
        ["main", 9800],
        ["cheap", 9800],
      ],
    }).order,
  ).toBe("cheap main spare");
});

test.each([
  [{ vision: false }, { vision: true }, "cannot see the images"],
  [{ tools: false }, {}, "cannot use tools"],
  [{ contextWindow: 8000 }, {}, "too small a window"],
  [{ price: null }, {}, "has no price"],
])("a cheap model with %o is not swapped in", (lack, need, reason) => {
  expect(plan({ route: { cheap: { ...cheap, ...lack } }, need })).toMatchObject({
    order: "main spare",
    said: expect.stringContaining(reason),
  });
});

test("an image goes to a model that sees, and a fallback that cannot see goes last", () => {
  const [need, blind] = [{ vision: true }, { vision: false }];
  expect(plan({ need, route: { requested: model("main", blind) } }).order).toBe("strong main spare");
  const fallbacks = [model("blind", blind), model("spare")];
  expect(plan({ need, route: { mode: "off", fallbacks } }).order).toBe("main spare blind");
});

test("health and budgets count in every mode", () => {
  const route = { mode: "off" };
  expect(plan({ route, down: ["main"] })).toMatchObject({
    order: "spare main",
    said: expect.stringContaining("is down"),
  });
  expect(plan({ down: ["cheap"] }).order).toBe("main spare");
  expect(plan({ route, need: HARD, standing: { preferCheap: true } }).order).toBe("cheap main spare");
  expect(plan({ route: { cheap: null }, need: HARD, standing: { preferCheap: true } }).order).toBe(
    "main spare",
  );
  const blocked = new Error("The cap is used up.");
  expect(plan({ route, standing: { blocked } })).toMatchObject({ order: "", blocked });
});

test("a reply stays with the model that began it", () => {
  expect(plan({ underWay: model("spare") }).order).toBe("spare main");
});
