/** Cleans the pieces of one stream of what Postgres refuses: NUL, and halves of a character. */
export function storablePieces(): (piece: string) => string {
  let half = "";
  return (piece) => {
    const text = half + piece.replaceAll("\0", "");
    half = /[\uD800-\uDBFF]$/.exec(text)?.[0] ?? "";
    return text.slice(0, text.length - half.length).toWellFormed();
  };
}
