import { expect, test } from "vitest";
import type { Listing } from "../listing.ts";
import type { Policy } from "../tool.ts";
import type { Rule, RuleLayer } from "./load-rules.ts";
import { resolveRules } from "./resolve-rules.ts";

const LEVELS = {
  all: "installation",
  server: "server",
  category: "place",
  channel: "place",
  persona: "persona",
} as const;

type Said = Partial<Record<keyof typeof LEVELS, Policy>>;

function resolve(admin: Said, owner: Said = {}, listing: Partial<Listing> = {}) {
  const rule = (policy: Policy | undefined, byOwner: boolean) =>
    ({ tool: "dice", policy: policy ?? null, byOwner, fingerprint: null }) as Rule;
  const layers = (Object.keys(LEVELS) as (keyof Said)[]).map(
    (name): RuleLayer => ({
      name,
      level: LEVELS[name],
      rules: [rule(owner[name], true), rule(admin[name], false)],
    }),
  );
  const { value, from } = resolveRules({ tool: { name: "dice" }, policy: "ask", ...listing }, layers).policy;
  return `${value} from ${from}`;
}

test("the narrowest rule wins, and between a place and a persona the stricter", () => {
  expect(resolve({})).toBe("ask from null");
  expect(resolve({ server: "allow" })).toBe("allow from server");
  expect(resolve({ server: "deny", category: "ask", channel: "allow" })).toBe("allow from channel");
  expect(resolve({ server: "deny", persona: "allow" })).toBe("allow from persona");
  expect(resolve({ category: "deny", persona: "allow" })).toBe("deny from category");
  expect(resolve({ channel: "allow", persona: "ask" })).toBe("ask from persona");
});

test("an admin's rule tightens the owner's and never loosens it", () => {
  expect(resolve({ channel: "allow", persona: "allow" }, { all: "deny" })).toBe("deny from all");
  expect(resolve({ server: "allow" }, { server: "ask" })).toBe("ask from server");
  expect(resolve({ channel: "deny" }, { all: "allow" })).toBe("deny from channel");
  expect(resolve({}, { all: "deny", server: "allow" })).toBe("allow from server");
  expect(resolve({ server: "allow" }, {}, { reserved: "owner" })).toBe("ask from null");
  expect(resolve({}, { server: "allow" }, { reserved: "owner" })).toBe("allow from server");
});

test("a tool that has changed asks again, unless it was denied", () => {
  expect(resolve({ server: "allow" }, {}, { fingerprint: "new" })).toBe("ask from server");
  expect(resolve({ server: "deny" }, {}, { fingerprint: "new" })).toBe("deny from server");
});
