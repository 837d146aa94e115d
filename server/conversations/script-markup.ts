/**
 * Stands for a `<` that a display script wrote. Only such tags are formatting: one that a person or a model typed
 * stays text, also when a script has wrapped it. Unicode sets this code point aside for private marks.
 */
export const SCRIPT_TAG = "\uFDE0";

/** Marks the tags of a script's replacement, but not `$<name>` or the macros in angle brackets. */
export const markTags = (replacement: string) =>
  replacement.replace(/(?<!\$)<(?!(?:user|bot|char|group)>)(?=[a-z/!])/gi, SCRIPT_TAG);
