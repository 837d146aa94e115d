const set = (words: string) => new Set(words.split(" "));

const ENGLISH = set(
  "the is are was what where when who how my you your and of to it that this have did does with for",
);
/** The commonest words of other languages in the Latin script, less those that English has too. */
const FOREIGN = set(
  [
    "el los las es esta que como donde cual mi una un por para y de la en del se",
    "le les est et je tu mon quel quelle une des du pas qui ou vous",
    "der das ist und ich mein meine wie wo nicht ein eine wer du heisst",
    "il che di mio mia non sono qual meu minha nao uma voce eu onde e o",
    "het een mijn ik wat jag och det nie jest jak moj bir ve benim saya yang apa toi cua",
  ].join(" "),
);

/** An English model finds any two texts of another language alike, so it must not be asked about one. */
export function seemsEnglish(text: string) {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const latin = count(/\p{sc=Latin}/gu);
  // A character of Chinese, Japanese or Korean says as much as several letters.
  const other =
    count(/\p{L}/gu) - latin + 2 * count(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu);
  const words =
    text
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const among = (list: Set<string>) => words.filter((word) => list.has(word)).length;
  return latin > other && among(ENGLISH) >= among(FOREIGN);
}
