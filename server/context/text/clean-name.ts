const MAX_LENGTH = 40;
/** What could end a label, open a note or a macro, or imitate the number that tells namesakes apart. */
const SYNTAX = /[:꞉∶ː˸։׃᛬⁚[\](){}<>【】⟦⟧@#"`|\p{Cc}\s]+/gu;
const INVISIBLE = /(?!\u200d\p{Extended_Pictographic})\p{Default_Ignorable_Code_Point}/gu;

const LOOKALIKES = "авеѕіјкмнорстухԁαβεζηικμνορτυχı01l";
const LATIN_TWIN = "abesijkmhopctyxdabezhikmnoptyxioii";

/** A display name that can stand as a label and as nothing more. */
export function cleanName(name: string): string {
  const plain = name.toWellFormed().normalize("NFKC").replace(INVISIBLE, "").replace(SYNTAX, " ").trim();
  return [...plain].slice(0, MAX_LENGTH).join("").trim() || "Unnamed";
}

/** Equal for names that a reader could take for each other. */
export function skeleton(name: string): string {
  const letters = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{Diacritic}\p{P}\s]/gu, "");
  return [...letters].map((letter) => LATIN_TWIN[LOOKALIKES.indexOf(letter)] ?? letter).join("");
}
