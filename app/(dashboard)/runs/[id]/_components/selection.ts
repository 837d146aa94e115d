import { parseAsString, parseAsStringLiteral } from "nuqs";

/** What the address says about how the prompt is shown. */
export const SELECTION = {
  view: parseAsStringLiteral(["formatted", "raw"]).withDefault("formatted"),
  block: parseAsString,
};
