/** Money is written out in full, since `String` would turn a small sum into 1e-7. */
export type Cell = string | number | boolean | { dollars: number } | null;

// The signs that begin a formula, with their full-width, small and mathematical forms.
const SIGN = "[=+\\-@＝＋－＠﹦﹢﹣﹫−⁼⁺⁻₌₊₋]";
const UNSEEN = "[\\s\\p{C}\\p{Default_Ignorable_Code_Point}]";

// A spreadsheet that splits on semicolons or tabs ignores our quotes, and starts a cell after each of those.
const FORMULA_START = new RegExp(`^(?=${UNSEEN})|(?<=^|[,;\\t\\r\\n])(?=(?:${UNSEEN}|")*${SIGN})`, "gu");

function write(cell: Cell) {
  if (cell === null) return "";
  if (typeof cell === "object") return cell.dollars.toFixed(9);
  if (typeof cell !== "string") return String(cell);
  return `"${cell.replace(FORMULA_START, "'").replaceAll('"', '""')}"`;
}

/** A line of RFC 4180. An apostrophe goes before any text that a spreadsheet could take for a formula. */
export const csvLine = (cells: Cell[]) => `${cells.map(write).join(",")}\r\n`;
