import { expandMacros } from "./expand-macros.ts";
import { identityScope, type Names } from "./scopes.ts";

/** Resolves the names in a text, and leaves every other macro as written. */
export function expandIdentity(text: string, names: Names): string {
  return /[{<\\]/.test(text) ? expandMacros(text, identityScope(names)) : text;
}
