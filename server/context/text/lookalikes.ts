/** Cyrillic, Greek, Armenian, Cherokee, Lisu and small capitals, by the Latin letter that either case resembles. */
const TWINS = {
  a: "аαᎪꓮᴀɑ",
  b: "вβᏴᏏꓐʙ",
  c: "сᏟꓚᴄ",
  d: "ԁᎠᏧꓓᴅ",
  e: "еεᎬꓰᴇ",
  f: "ꓝꜰ",
  g: "ᏀᏳꓖɢɡ",
  h: "нηһᎻᏂꓧʜ",
  i: "l1іιıӏᎥᏞꓲꓡɪʟ",
  j: "јᎫꓙᴊ",
  k: "кκᏦꓗᴋ",
  m: "мμᎷꓟᴍ",
  n: "νꓠɴ",
  o: "0оοօᎾꓳᴏ",
  p: "рρᏢꓑᴘ",
  q: "ԛ",
  r: "ᎡᏒꓣʀ",
  s: "ѕᏚᏕꓢꜱ",
  t: "тτᎢꓔᴛ",
  u: "սᏌꓴᴜ",
  v: "ѵᏙꓦᴠ",
  w: "ԝᎳᏔꓪᴡ",
  x: "хχꓫ",
  y: "уυүᎩᎽꓬʏ",
  z: "ζᏃꓜᴢ",
};

const LATIN = new Map(
  Object.entries(TWINS).flatMap(([latin, twins]) => [...twins.toLowerCase()].map((twin) => [twin, latin])),
);

/** The lower-case Latin letters that a reader would take the text for. */
export function asLatin(text: string): string {
  const letters = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?=\p{M})\p{Diacritic}/gu, "");
  return [...letters].map((letter) => LATIN.get(letter) ?? letter).join("");
}
