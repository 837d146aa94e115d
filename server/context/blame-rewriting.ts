import type { Draft, PromptBasis } from "./item.ts";

// Two ways in which an item changes although nobody touched its own text.

/** The prompt that an override quotes with `{{original}}` reads differently. */
export function blameOriginal({ key, original: was }: Draft, { key: otherKey, original: is }: Draft) {
  if (key !== otherKey || !was || !is || was.textDigest === is.textDigest) return undefined;
  const name = `“${is.label}”, which the card quotes with {{original}},`;
  if (was.templateDigest !== is.templateDigest) {
    return { cause: "edited-block", sentence: `${name} was edited.` } as const;
  }
  return is.randomised
    ? ({ cause: "random-macro", sentence: `A random macro in ${name} chose differently.` } as const)
    : ({ cause: "changing-macro", sentence: `A macro in ${name} has a new value.` } as const);
}

/** A message has crossed the depth limit of a regex script. */
export function blameDepthLimit(was: Draft, is: Draft, before?: PromptBasis, now?: PromptBasis) {
  const same = was.key === is.key && was.scripted?.digest === is.scripted?.digest;
  const [from, to] = [was.scripted?.scripts ?? [], is.scripted?.scripts ?? []];
  const crossed = same ? [...from, ...to].filter((name) => from.includes(name) !== to.includes(name)) : [];
  const blanked = now?.blanked?.includes(was.key) || before?.blanked?.includes(is.key);
  if (crossed.length === 0 && !blanked) return undefined;
  const names = crossed.filter(Boolean).map((name) => `“${name}”`);
  const script = names.length > 0 ? `the regex script ${names.join(" or ")}` : "a regex script";
  const sentence = `An earlier message crossed the depth limit of ${script}, so it reads differently.`;
  return { cause: "regex-depth", sentence } as const;
}
