import type { Referenced } from "../../context/input.ts";
import { excerpt } from "../../text.ts";

/**
 * A reply as a platform shows it, with a line on the references that failed. Null if none did. The lines stay out of
 * the history, and the web chat has them on its chips.
 */
export function withFailures(reply: string, references: readonly Omit<Referenced, "text">[]) {
  const byProblem = Map.groupBy(
    references.filter(({ problem }) => problem),
    ({ problem }) => problem,
  );
  // As code, so that what the person typed neither formats nor mentions.
  const asCode = ({ name }: { name: string }) => `\`${excerpt(name, 80).replaceAll("`", "'")}\``;
  const lines = [...byProblem].map(
    ([problem, all]) => `> Not read: ${all.map(asCode).join(", ")}. ${problem}`,
  );
  return lines.length > 0 ? `${reply}\n\n${lines.join("\n")}`.trimStart() : null;
}
