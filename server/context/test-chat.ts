import { buildContext } from "./build-context.ts";
import { buildTurn } from "./build-turn.ts";
import type { Author, ContextInput, ContextMessage, World } from "./input.ts";
import type { ContextItem } from "./item.ts";
import type { ContextTag } from "./layout.ts";

// Plain values for the tests of this folder.

export const NOW = new Date("2026-03-09T12:00:00Z");
export const WREN = { id: "wren", name: "Wren", prompt: "You are {{char}}." };
export const WORLD: World = { now: NOW, random: () => 0, countTokens: (text) => Math.ceil(text.length / 4) };
export const GROUP = { kind: "channel", name: "general" } as const;

/** A line is "Name: text", or that with more fields. Wren is the persona, and "notice" is the system. */
export function chat(...lines: (string | [string, Partial<ContextMessage>])[]): ContextMessage[] {
  return lines.map((entry, position) => {
    const [line, more] = typeof entry === "string" ? [entry, {}] : entry;
    const name = line.slice(0, line.indexOf(":"));
    const kind: Author["kind"] = name === "Wren" ? "persona" : name === "notice" ? "system" : "person";
    const author = { id: name.toLowerCase(), name, kind };
    return { id: `m${position}`, position, author, text: line.slice(name.length + 2), sentAt: NOW, ...more };
  });
}

/** Ada, Bo and Wren in rotation, each saying "line N". */
export function longChat(length: number): ContextMessage[] {
  return chat(...Array.from({ length }, (_, index) => `${["Ada", "Bo", "Wren"][index % 3]}: line ${index}`));
}

export function build(input: Partial<ContextInput> = {}, world: Partial<World> = {}) {
  const whole = { persona: WREN, systemPrompt: "Be kind.", messages: chat("Ada: hello"), ...input };
  const context = buildContext(whole, { ...WORLD, ...world });
  const turn = buildTurn(context);
  return {
    ...context,
    turn,
    tags: turn.map((item) => item.tag),
    texts: (tag: ContextTag) => turn.filter((item) => item.tag === tag).map((item) => item.text),
    /** The history from the first sample or message on: dialogue by its text, the rest by its tag. */
    outline: turn
      .filter(({ zone, tag }) => zone !== "system" && zone !== "above-history" && tag !== "NEWCOMERS")
      .map(({ tag, text, speakerId }) => (speakerId && text ? text : tag)),
  };
}

export function cachedPrefix(turn: readonly ContextItem[]): string[] {
  return turn.slice(0, turn.findIndex((item) => item.cacheBoundary) + 1).map((item) => item.text);
}
