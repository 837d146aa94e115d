import { createHash, randomBytes } from "node:crypto";

/** It lets a secret scanner, or a person, tell what a leaked key is for. */
export const KEY_PREFIX = "troupe_";

export const newSecret = () => KEY_PREFIX + randomBytes(32).toString("hex");

// A secret is 256 random bits, so a fast hash is enough.
export const hashOfSecret = (secret: string) => createHash("sha256").update(secret).digest("hex");
