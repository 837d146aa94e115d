import { createHash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";

// 32 MB a hash. The cost is stored with each hash, so it can be raised without locking anyone out.
const COST = { N: 2 ** 15, r: 8, p: 3 };

function derive(password: string, salt: Buffer, cost: typeof COST) {
  return new Promise<Buffer>((resolve, reject) => {
    const options = { ...cost, maxmem: 256 * cost.N * cost.r };
    scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

export async function hashPassword(password: string) {
  const salt = randomBytes(16);
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt.toString("base64url"), key.toString("base64url")].join("$");
}

/** With no hash it does the same work, so that timing does not tell which usernames exist. */
export async function verifyPassword(password: string, hash: string | undefined) {
  const [, N, r, p, salt = "", expected = ""] = hash?.split("$") ?? [];
  const cost = hash ? { N: Number(N), r: Number(r), p: Number(p) } : COST;
  const key = await derive(password, Buffer.from(salt, "base64url"), cost);
  return sameSecret(key.toString("base64url"), expected);
}

/** Compares in constant time, whatever the lengths. */
export function sameSecret(a: string, b: string) {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}
