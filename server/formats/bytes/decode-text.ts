import type { Report } from "../report.ts";

/** Every format starts with an ASCII character, so the place of the zero bytes tells even without a mark. */
export function encodingOf([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  return "utf-8";
}

export function decodeText(bytes: Uint8Array, report: Report): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === "utf-8" }).decode(bytes);
  } catch {
    const lenient = new TextDecoder().decode(bytes);
    // Well-formed letters beyond ASCII hardly occur by chance, so this is UTF-8 with a flaw.
    if (/[^\0-\x7f\ufffd]/.test(lenient)) {
      report.changed("Some bytes are not valid UTF-8, and were replaced by �.");
      return lenient;
    }
    report.changed(
      "The file is not Unicode, so it was read as Windows-1252. If letters look wrong, save it as UTF-8.",
    );
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
