import { z } from "zod";

/** Postgres can store neither NUL nor half of a surrogate pair. */
export const storable = (text: string) => text.replaceAll("\0", "").toWellFormed();

/** Text that a person typed, with a limit that its error names. */
export const textUpTo = (max: number) =>
  z
    .string()
    .max(max, `Keep this to ${max.toLocaleString("en")} characters or fewer.`)
    .overwrite(storable);

export const requiredText = (max: number, whenEmpty: string) =>
  textUpTo(max)
    .trim()
    .regex(/[^\s\p{Default_Ignorable_Code_Point}\u2800]/u, whenEmpty);

/** One line of at most `max` characters. */
export function excerpt(text: string, max: number) {
  const characters = Array.from(
    text
      .slice(0, max * 4)
      .replace(/\s+/g, " ")
      .trim(),
  );
  return storable(
    characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : characters.join(""),
  );
}
