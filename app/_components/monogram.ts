const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** Up to two initials and a hue, both always the same for the same name. */
export function monogram(name: string): { initials: string; hue: number } {
  const words = name.match(/[\p{L}\p{N}]\S*/gu) ?? [name.trim() || "?"];
  const initials = words.slice(0, 2).map((word) => graphemes.segment(word).containing(0)?.segment);
  const hue = [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 359, 0);
  return { initials: initials.join("").toUpperCase(), hue };
}
