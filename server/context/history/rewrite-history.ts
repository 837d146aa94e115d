import type { Decision } from "../decisions.ts";
import type { ContextMessage } from "../input.ts";
import { type Draft, mergeSources, type Sources } from "../item.ts";
import type { MacroEngine } from "../macros/macro-engine.ts";
import type { RegexScript } from "../regex/regex-schema.ts";
import { type RegexBudget, regexBudget } from "../regex/run-patterns.ts";
import { reaches, runScripts } from "../regex/run-scripts.ts";
import type { Stage } from "../stage.ts";
import { digest } from "../text/digest.ts";
import { nameMentions } from "../text/name-mentions.ts";
import { TURNS_BELOW_SLOT } from "./positions.ts";

export interface RewrittenHistory {
  /** With its mentions named, and after the scripts that act on the prompt. */
  textOf(message: ContextMessage): string;
  /** Lets two prompts tell an edit of a message from a script's depth limit. */
  scripted: ReadonlyMap<ContextMessage, Draft["scripted"]>;
  /** Of what the scripts' macros brought in. */
  sources: Sources;
  /** What is left for the patterns of lore. */
  budget: RegexBudget;
  decisions: Decision[];
}

export function scriptsOf({ preset, input }: Stage): RegexScript[] {
  return [...(preset?.regexScripts ?? []), ...(input.persona.card?.regexScripts ?? [])];
}

/** Notices are no one's words, so scripts pass them over, and they do not count towards a depth. */
export function rewriteHistory(stage: Stage, macros: MacroEngine): RewrittenHistory {
  const { window, cast, input } = stage;
  const named = (message: ContextMessage) =>
    nameMentions(message.text, message.mentions, cast, input.persona.name);
  const scripts = scriptsOf(stage).filter(({ enabled, promptOnly }) => enabled && promptOnly);
  const spoken = scripts.length > 0 ? window.messages.filter(({ author }) => author.kind !== "system") : [];
  const inputs = spoken.map((message, index) => ({
    text: named(message),
    placement: message.author.kind === "persona" ? ("persona" as const) : ("user" as const),
    depth: spoken.length - 1 - index,
  }));

  const quoted: (Partial<Sources> | undefined)[] = [];
  const expand = (source: string) => {
    const { text, sources } = macros.expand(source, { cached: true });
    quoted.push(sources);
    return text;
  };
  const budget = regexBudget();
  const { texts, problems } = runScripts(scripts, inputs, "prompt", { expand, budget });
  const rewritten = new Map(spoken.map((message, index) => [message, texts[index]]));
  const changed = inputs.some(({ text }, index) => text !== texts[index]);
  const limited = scripts.filter(({ minDepth, maxDepth }) => (minDepth ?? 0) > 0 || (maxDepth ?? -1) >= 0);
  const marks = (limited.length > 0 ? inputs : []).map((each) => ({
    digest: digest(each.text),
    scripts: limited.filter((script) => reaches(script, each)).map(({ name }) => name),
  }));
  return {
    scripted: new Map(spoken.map((message, index) => [message, marks[index]])),
    textOf: (message) => rewritten.get(message) ?? named(message),
    sources: mergeSources(quoted),
    budget,
    decisions: [
      ...problems.map(
        ({ script, message }): Decision => ({ kind: "regex-failed", script: script.name, problem: message }),
      ),
      ...(changed ? scripts.filter(turnsInPrefix) : []).map(
        ({ name }): Decision => ({ kind: "regex-above-boundary", script: name }),
      ),
    ],
  };
}

/** It starts or stops applying to a message that has been cached by then. */
export function turnsInPrefix({ minDepth, maxDepth, placements }: RegexScript): boolean {
  const onMessages = placements.includes("user") || placements.includes("persona");
  return onMessages && Math.max(minDepth ?? 0, (maxDepth ?? -1) + 1) > TURNS_BELOW_SLOT;
}
