import { skeleton } from "../context/text/clean-name.ts";

/** A platform may shorten a long name. */
const COMPARED = 50;

/** The persona behind a name that a platform showed, where it may have been altered to be accepted. */
export function speakerNamed<Named extends { name: string }>(
  personas: Named[],
  shown: string,
): Named | undefined {
  const outline = (name: string) => skeleton(name).slice(0, COMPARED);
  return (
    personas.find(({ name }) => name.trim() === shown) ??
    personas.find(({ name }) => outline(name) === outline(shown))
  );
}
