import { asLatin } from "./lookalikes.ts";

const MAX_LENGTH = 40;
/** What could end a label, open a note or a macro, or imitate the number that tells namesakes apart, and blanks. */
const SYNTAX = /[:꞉∶ː˸։׃᛬⁚[\](){}<>【】⟦⟧@#"`|\p{Cc}\s\u2800\u{1d159}]+/gu;
const INVISIBLE = /(?!\u200d\p{Extended_Pictographic})\p{Default_Ignorable_Code_Point}/gu;

/** A display name that can stand as a label and as nothing more. */
export function cleanName(name: string): string {
  const plain = name.toWellFormed().normalize("NFKC").replace(INVISIBLE, "").replace(SYNTAX, " ").trim();
  return [...plain].slice(0, MAX_LENGTH).join("").trim() || "Unnamed";
}

/** Equal for names that a reader could take for each other. */
export function skeleton(name: string): string {
  return asLatin(name).replace(/[\p{Diacritic}\p{P}\s]/gu, "");
}
