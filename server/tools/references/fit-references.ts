import { storable } from "../../text.ts";

export const MAX_CHARACTERS = 24_000;

/** One stretch of what a reference stands for, such as one file of a folder. */
export interface Part {
  heading?: string;
  text: string;
  /** The most characters of it that are ever shown. */
  limit: number;
}

const CUT = "\n[Cut here: the rest was too long to include.]";

const sizeOf = ({ heading, text, limit }: Part) => Math.min(text.length, limit) + framing(heading);
const framing = (heading?: string) => (heading ? heading.length + 3 : 0);
const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size, 0);

/** The cap at which small things stay whole and the large ones share the rest equally. */
function fairCap(sizes: number[], total: number) {
  const ascending = sizes.toSorted((a, b) => a - b);
  const shares = ascending.map(
    (_, index) => (total - sum(ascending.slice(0, index))) / (sizes.length - index),
  );
  return Math.floor(shares.find((share, index) => share < (ascending[index] ?? 0)) ?? total);
}

/** Each reference as one text, all within `total` characters. A long first one leaves room for the others. */
export function fitReferences(references: readonly Part[][], total = MAX_CHARACTERS) {
  const share = fairCap(
    references.map((parts) => sum(parts.map(sizeOf))),
    total,
  );
  return references.map((parts) => {
    const cap = fairCap(parts.map(sizeOf), share);
    const fitted = parts.map(({ heading, text, limit }) => {
      const room = Math.min(limit, cap - framing(heading));
      const cut = text.length > room;
      const shown = cut ? text.slice(0, Math.max(0, room - CUT.length)) + CUT : text;
      return { cut, text: heading ? `${heading}\n${shown}` : shown };
    });
    return {
      text: storable(fitted.map(({ text }) => text).join("\n\n")),
      cut: fitted.some(({ cut }) => cut),
    };
  });
}
