import { expect, test } from "vitest";
import { createDrafts } from "./drafts.ts";

test("words from another process join the tape only where they fit", () => {
  const here = createDrafts();
  const there = createDrafts(here.hear);
  const write = (text: string) => there.set("run", { attempt: 1, text }, true);
  const known = (text: string, restarts = 0) => here.beyondTape("run", { attempt: 1, restarts, text });

  write("One");
  const unsubscribe = here.subscribe("run", () => {});
  write("One two");
  write("One two three");
  expect(known("")).toBe("");
  expect(known("One t")).toBe("One two three");
  expect(known("One two three four")).toBe("One two three four");

  there.restart("run", 1);
  write("Anew");
  expect(known("One")).toBe("One");
  expect(known("", 1)).toBe("Anew");
  unsubscribe();
  expect(known("", 1)).toBe("");
});
