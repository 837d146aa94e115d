/**
 * A text up to its first stop sequence. Providers are given them too, but some take only a few and some none. While
 * the text is `growing`, an end that may be the start of one is held back, and so is white space, which a finished
 * reply does not end with.
 */
export function cutAtStop(text: string, stops: readonly string[], growing = false) {
  const found = stops.map((stop) => text.indexOf(stop)).filter((at) => at >= 0);
  const begun = growing ? stops.map((stop) => text.length - overlap(text, stop)) : [];
  return {
    text: text.slice(0, Math.min(text.length, ...found, ...begun)).trimEnd(),
    stopped: found.length > 0,
  };
}

function overlap(text: string, stop: string) {
  let length = Math.min(text.length, stop.length - 1);
  while (length > 0 && !text.endsWith(stop.slice(0, length))) length--;
  return length;
}
