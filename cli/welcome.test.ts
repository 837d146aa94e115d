import { expect, test } from "vitest";
import { welcome } from "./welcome.ts";

const local = { host: "127.0.0.1", localUrl: "http://127.0.0.1:3100" };

test("a first start gives the link and a tunnel to reach it", () => {
  const { text } = welcome({ ...local, setupToken: "abc" });
  expect(text).toContain("http://127.0.0.1:3100/setup?token=abc");
  expect(text).toContain("ssh -L 3100:127.0.0.1:3100");
});

test("behind a proxy the link is public, and needs no tunnel", () => {
  const { text, setupLink } = welcome({ ...local, publicUrl: "https://example.com", setupToken: "abc" });
  expect(setupLink).toBe("https://example.com/setup?token=abc");
  expect(text).not.toContain("ssh");
});

test("once there is an owner it gives only the address", () => {
  expect(welcome({ ...local, setupToken: null }).text).toBe("Troupe is running at http://127.0.0.1:3100");
});
