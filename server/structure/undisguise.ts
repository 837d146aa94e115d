import { foldName } from "./structure-schema.ts";

/** A key in any quotes, with the end of the value before it and the start of its own. */
const KEY = /(?:[{｛]|([”"])?\s{0,8}[,，])\s{0,16}[“”"]([\w ]{1,50})[”"]\s{0,8}[:：]\s{0,8}([“"])?/g;
const ESCAPED_KEY = /^\s*(?:```(?:json)?\s*)?"?\{(?:\s|\\n)*\\"([\w ]{1,50})\\"/i;
const LAST_QUOTE = /[”"]\s{0,8}[}｝](?=[\s`]*$)/;
const TAGGED = /(?<=^|>)[ \t]*<([a-z][\w ]{0,50})>([\s\S]*?)(?:<\/\1>|(?![\s\S]))/gim;

const isAmong = (names: readonly string[], key = "") =>
  names.some((name) => foldName(name) === foldName(key));

/** Puts JSON's own punctuation around these keys, so that no value runs on into the next. It is safe on half a text. */
export const straightenKeys = (text: string, names: readonly string[]) =>
  text.replace(KEY, (whole: string, closes, key, opens) =>
    isAmong(names, key)
      ? `${closes ? '"' : ""}${/^[{｛]/.test(whole) ? "{" : ","}"${key}":${opens ? '"' : ""}`
      : whole,
  );

/**
 * Rewrites as JSON a structure that came escaped, in typographic or full-width punctuation, or as XML tags. It would
 * otherwise pass for plain text, thoughts and all. Any other text is returned as it is.
 */
export function undisguise(text: string, names: readonly string[]) {
  if (isAmong(names, ESCAPED_KEY.exec(text)?.[1]))
    return text.replace(/\\(["\\n])/g, (_, escaped) => (escaped === "n" ? "\n" : escaped));
  if (holdsValidObject(text)) return text;

  if (/[{｛]/.test(text) && [...text.matchAll(KEY)].some(([, , key]) => isAmong(names, key)))
    return straightenKeys(text, names).replace(LAST_QUOTE, '"}');

  const tagged = [...text.matchAll(TAGGED)].filter(([, key]) => isAmong(names, key));
  if (tagged.length === 0) return text;
  const rest = tagged.reduce((left, [whole]) => left.replace(whole, ""), text);
  const fields = Object.fromEntries(tagged.map(([, key = "", value = ""]) => [foldName(key), value.trim()]));
  return JSON.stringify({ reply: rest.trim(), ...fields });
}

function holdsValidObject(text: string) {
  try {
    JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1));
    return true;
  } catch {
    return false;
  }
}
