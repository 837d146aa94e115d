import {
  type ContextInput,
  type ContextMessage,
  type ContextPersona,
  expandText,
  type World,
} from "../server/context/index.ts";
import { runScripts } from "../server/context/regex/run-scripts.ts";
import type {
  ParsedBook,
  ParsedCard,
  ParsedChat,
  ParsedMessage,
  ParsedPreset,
} from "../server/formats/parsed-file.ts";

export interface PromptFiles {
  card?: ParsedCard;
  preset?: ParsedPreset;
  lorebooks?: readonly ParsedBook[];
  chat?: ParsedChat;
  message?: string;
  user?: string;
  seed?: number;
  exactLore?: boolean;
}

type Line = Pick<ParsedMessage, "author" | "name" | "text"> & { sentAt?: Date | null };

/** The conversation of a prompt: the log or else the greeting, and then the message, each as it would be stored. */
export function chatFromFiles(
  { card, preset, chat, message, user, seed }: PromptFiles,
  persona: ContextPersona,
  world: World,
): Pick<ContextInput, "messages" | "participants" | "variables" | "conversation"> {
  const logged = chat?.messages.filter(({ hidden }) => !hidden) ?? [];
  const namesOf = (kind: Line["author"]) =>
    new Set(logged.flatMap(({ author, name }) => (author === kind ? [name] : [])));
  const [people, characters] = [namesOf("person"), namesOf("persona")];
  const userName =
    user?.trim() || logged.findLast(({ author }) => author === "person")?.name || chat?.userName || "User";
  const id = String(seed ?? "");

  let variables = { local: chat?.variables ?? {}, global: {} };
  function expand(source: string): string {
    const result = expandText(source, { persona, userName, variables, seed: id }, world);
    variables = result.variables;
    return result.text;
  }
  const scripts = [...(preset?.preset.regexScripts ?? []), ...(persona.card?.regexScripts ?? [])];
  const stored = (text: string, placement: "user" | "persona") =>
    runScripts(scripts, [{ text, placement }], "stored", { expand }).texts[0] ?? text;

  const lines: Line[] = [...logged];
  const greetings = card && !chat ? [card.persona.greeting, ...card.persona.card.alternateGreetings] : [];
  const greeting = greetings.find((text) => text.trim());
  if (greeting)
    lines.push({ author: "persona", name: persona.name, text: stored(expand(greeting), "persona") });
  if (message) lines.push({ author: "person", name: userName, text: stored(message, "user") });

  // The one person and the one character of a log are these two, whatever they were called there.
  function authorOf({ author: kind, name }: Line): ContextMessage["author"] {
    if (kind === "person" && (people.size <= 1 || name === userName))
      return { id: "user", name: userName, kind };
    const isOwn = characters.size <= 1 || name === persona.name;
    return { id: kind === "persona" && isOwn ? (persona.id ?? "") : `${kind}:${name}`, name, kind };
  }
  return {
    messages: lines.map((line, index) => ({
      id: String(index),
      author: authorOf(line),
      text: line.text,
      sentAt: line.sentAt ?? world.now,
    })),
    participants: [{ id: "user", name: userName }],
    variables,
    conversation: {
      id,
      greeting: greeting ? greetings.indexOf(greeting) : undefined,
      kind: people.size > 1 ? "channel" : "web",
    },
  };
}
