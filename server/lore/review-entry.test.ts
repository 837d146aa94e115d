import { expect, test } from "vitest";
import { entrySchema } from "./lorebook-schema.ts";
import { reviewEntry } from "./review-entry.ts";

const review = (entry: object) =>
  reviewEntry(entrySchema.parse({ keys: ["mill"], content: "Text", ...entry }));

test("a sound entry has no warnings, and its decorators cost no tokens", () => {
  expect(
    review({ keys: ["/{{user}} .+/iu", "and/or"], content: "{{char}} knows {{USER}}." }).warnings,
  ).toEqual([]);
  expect(review({ content: "@@depth 3\nText" })).toEqual({ tokens: 1, warnings: [] });
});

test.each([
  [{ secondaryKeys: ["/(mill/i"] }, /Not a valid regular expression.*“\/\(mill\/i”/],
  [{ content: "{{char}} rolls {{roll::d6}}" }, /stay as written: \{\{roll\}\}\.$/],
  [{ content: "@@is_user_icon fox\nText" }, /no effect: @@is_user_icon/],
  [{ keys: [] }, /no keys/],
  [{ position: "outlet" }, /outlet has no name/],
])("%j gets a warning", (entry, warning) => {
  expect(review(entry).warnings).toEqual([expect.stringMatching(warning)]);
});
