import type { Message } from "../conversations/conversation.ts";
import { type Call, calledIn } from "./called-in.ts";
import { findWord, fold } from "./find-word.ts";
import type { CastMember } from "./load-cast.ts";

type Line = Pick<Message, "authorKind" | "personaId" | "content" | "mentions">;

const BY_NAME = "The message calls this persona by name.";
const EVERYONE = /(?<!\w)@(?:everyone|all)\b/i;
/** The first words of names that name nobody. */
const ARTICLES = new Set(["the", "a", "an", "old", "little", "der", "die", "das", "le", "la", "el"]);

/** In a room, a name needs no at sign, and its first word will do unless another's name has that too. */
function withNames(cast: CastMember[]): CastMember[] {
  return cast.map((member) => {
    const [first = ""] = fold(member.name).trim().split(" ");
    const isShared = cast.some(({ id, name }) => id !== member.id && findWord(fold(name), first).length > 0);
    const short = isShared || ARTICLES.has(first) || first.length < 2 ? [] : [first];
    return { ...member, triggerWords: [member.name, ...short] };
  });
}

/** Whom a text calls, by `@Name` or a trigger word anywhere, or by a bare name in `named`. */
function calls(text: string, named: string, cast: CastMember[]): Call[] {
  const direct = calledIn({ content: text, mentions: [] }, cast);
  const bare = calledIn({ content: named, mentions: [] }, withNames(cast));
  const causeOf = (id: string) => direct.find(({ personaId }) => personaId === id)?.cause ?? BY_NAME;
  const ids = new Set([...bare, ...direct].map(({ personaId }) => personaId));
  return [...ids].map((personaId) => ({ personaId, cause: causeOf(personaId) }));
}

const questionsIn = (text: string) =>
  text
    .split(/(?<=[.!?。！？\n])/)
    .filter((sentence) => /[?？]$/.test(sentence))
    .join(" ");

/** Whom a persona's line calls. Characters tell of each other all the time, so a bare name counts only in a question. */
export const calledByPersona = ({ content, personaId }: Line, cast: CastMember[]) =>
  calls(content, questionsIn(content), cast).filter((call) => call.personaId !== personaId);

interface Turn {
  message: Line;
  /** In the room's order. */
  cast: CastMember[];
  allAnswer: boolean;
  /** What was said before the message, oldest first. */
  earlier: Line[];
}

/** Who answers a person's message in a room, in order. */
export function roomTurns({ message, cast, allAnswer, earlier }: Turn): Call[] {
  const everyone = (cause: string) => cast.map(({ id }) => ({ personaId: id, cause }));
  if (EVERYONE.test(message.content)) return everyone("The message calls everyone.");
  // "@Ann, what do you make of Ben?" is for Ann alone.
  const mentioned = calledIn(
    message,
    cast.map((member) => ({ ...member, triggerWords: [] })),
  );
  const called = calls(message.content, mentioned.length > 0 ? "" : message.content, cast);
  if (called.length > 0) return called;
  if (allAnswer) return everyone("Everyone in this chat answers each message.");

  const last = earlier.findLast(({ authorKind }) => authorKind !== "system");
  const asker = cast.find(({ id }) => id === last?.personaId);
  if (last && asker && /[?？][^\p{L}\p{N}]*$/u.test(last.content) && calledByPersona(last, cast).length === 0)
    return [{ personaId: asker.id, cause: "Nobody was called, and it had just asked a question." }];
  const spokeAt = ({ id }: CastMember) => earlier.findLastIndex(({ personaId }) => personaId === id);
  return cast
    .toSorted((a, b) => spokeAt(a) - spokeAt(b))
    .slice(0, 1)
    .map(({ id }) => ({ personaId: id, cause: "Nobody was called, and it had been silent the longest." }));
}
