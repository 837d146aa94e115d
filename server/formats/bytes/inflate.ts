import { Inflate } from "fflate";

/** Deflate grows a piece at most a thousandfold, which bounds how far a bomb gets past the limit. */
const PIECE = 16 * 1024;
/** Twice the longest block that can pass without output. Beyond it lies only padding, which is slow to skip. */
const MAX_BARREN = 128 * 1024;

/** Gives up as soon as the output passes `maxBytes`, whatever size the file claims. */
export function inflate(packed: Uint8Array, maxBytes: number): Buffer | "too large" | "damaged" {
  const pieces: Uint8Array[] = [];
  let size = 0;
  let barren = 0;
  const stream = new Inflate((piece) => {
    pieces.push(piece);
    size += piece.length;
    barren = piece.length > 0 ? 0 : barren + PIECE;
  });
  try {
    for (let at = 0; at < packed.length && barren <= MAX_BARREN; at += PIECE) {
      stream.push(packed.subarray(at, at + PIECE), at + PIECE >= packed.length);
      if (size > maxBytes) return "too large";
    }
  } catch {
    return "damaged";
  }
  return Buffer.concat(pieces);
}
