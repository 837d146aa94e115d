import type { Vault } from "../installation/vault.ts";

const HIDDEN = "[secret]";
/** A shorter one may be an ordinary word, and hiding each use of that would give it away. */
const SHORTEST = 12;
const MOST_KNOWN = 5000;

/** Where a secret can be told by its place, whether or not it is known. */
const PLACES = [
  /(?<=:\/\/)[^\s/]+(?=@)/g,
  /(?<=:\/\/[^\s?]{1,500}\?)[^\s"]+/g,
  /(?<=[?&](?:token|code|state|key|password)=)[^\s&"]+/g,
  /(?<=\/(?:webhooks|interactions)\/\d+\/)[\w.-]+/g,
  /(?<=\/bot)\d+:[\w-]+/g,
  /(?<=\bBearer )[\w.~+/=-]{8,}/g,
  /\btroupe_[\da-f]{64}\b/g,
];

/** The log belongs to the process, and so does this. */
const known = new Set<string>();

export function keepOutOfLogs(secret: string | undefined) {
  if (!secret || secret.length < SHORTEST) return;
  known.delete(secret);
  known.add(secret);
  if (known.size > MOST_KNOWN) known.delete(known.values().next().value ?? "");
}

/** The last guard: nothing should bring a secret this far. */
export function hideSecrets(text: string) {
  let rest = text;
  for (const secret of known) rest = rest.replaceAll(secret, HIDDEN);
  for (const place of PLACES) rest = rest.replace(place, HIDDEN);
  return rest;
}

/** Whatever is worth encrypting is kept out of the log. */
export function watchedVault(vault: Vault): Vault {
  const note = (text: string) => {
    keepOutOfLogs(text);
    return text;
  };
  return {
    ...vault,
    encrypt: (text) => vault.encrypt(note(text)),
    decrypt: (sealed) => note(vault.decrypt(sealed)),
  };
}
