import { createHmac, randomInt } from "node:crypto";
import type { Vault } from "../installation/vault.ts";

// Crockford's base 32, which has no letter that looks like a digit. Ten of them are 50 bits.
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE = new RegExp(`^[${ALPHABET}]{10}$`);

export function newCode() {
  const half = () => Array.from({ length: 5 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  return `${half()}-${half()}`;
}

const normalise = (typed: string) =>
  typed
    .toUpperCase()
    .replace(/[\s`-]/g, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");

export const looksLikeCode = (typed: string) => CODE.test(normalise(typed));

/** Keyed, because a code is short enough to be found from a plain hash. */
export const hashCode = ({ authSecret }: Vault, typed: string) =>
  createHmac("sha256", authSecret)
    .update(`link code ${normalise(typed)}`)
    .digest("base64url");
