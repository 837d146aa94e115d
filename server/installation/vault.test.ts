import { expect, test } from "vitest";
import { openVault } from "./vault.ts";

test("only the same secret opens a text, and only unaltered", () => {
  const vault = openVault("one secret");
  const sealed = vault.encrypt("sk-ключ");
  expect(sealed).not.toBe(vault.encrypt("sk-ключ"));
  expect(openVault("one secret").decrypt(sealed)).toBe("sk-ключ");
  expect(() => openVault("another").decrypt(sealed)).toThrow();
  expect(() => vault.decrypt(sealed.slice(0, -4))).toThrow();
});
