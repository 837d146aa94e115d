import { CODE } from "../context/text/link-mentions.ts";
import type { Message } from "../conversations/conversation.ts";
import { findWord, fold } from "./find-word.ts";
import type { CastMember } from "./load-cast.ts";

/** One persona that is to answer, and why, in words for the inspector. */
export interface Call {
  personaId: string;
  cause: string;
}

/** Code, links and the names of emojis are not speech. A link ends where ASCII does, as Chinese goes on without a space. */
const UNSPOKEN = new RegExp(`${CODE}|(?:https?://|www\\.)[!-~]+|:[a-z0-9_]{2,32}:`, "gi");

/** The personas that a text calls, in the order in which it does. A mention of the bot calls the main one. */
export function calledIn(
  { content, mentions }: Pick<Message, "content" | "mentions">,
  cast: CastMember[],
): Call[] {
  const tokens = mentions.map(({ token }) => token);
  const said = content.replace(
    UNSPOKEN,
    (unspoken) => ` ${tokens.filter((token) => unspoken.includes(token)).join(" ")} `,
  );
  const text = fold(said);
  const spans = (word: string, places: number[]) =>
    places.map((start) => ({ start, end: start + word.length }));

  const inTokens = mentions.flatMap(({ token, kind }) => {
    const word = fold(token);
    return spans(word, findWord(text, word)).map((span) => ({ ...span, kind }));
  });
  const matches = cast.flatMap(({ id: personaId, name, triggerWords, main }) => {
    const words = [
      { word: `@${name}`, cause: "The message calls this persona by name." },
      ...triggerWords.map((word) => ({ word, cause: `The message has the trigger word “${word}”.` })),
    ];
    const ofBot = main ? inTokens.filter(({ kind }) => kind === "self") : [];
    return [
      ...ofBot.map((span) => ({ ...span, personaId, cause: "The message mentions the bot." })),
      ...words.flatMap(({ word, cause }) => {
        const folded = fold(word).trim();
        // After a letter, an at sign belongs to an address.
        const places = findWord(text, folded).filter(
          (at) => !folded.startsWith("@") || !/\w/.test(text[at - 1] ?? ""),
        );
        return spans(folded, places).map((span) => ({ ...span, personaId, cause }));
      }),
    ];
  });

  // "Ann Marie" does not call Ann as well. "@Ann" does call whoever else answers to "Ann".
  const all = [...matches, ...inTokens];
  const whole = matches.filter(
    (match) =>
      !all.some(
        ({ start, end }) =>
          start <= match.start &&
          end >= match.end &&
          end - start > match.end - match.start + Number(text[start] === "@"),
      ),
  );
  return eachOnce(
    whole.toSorted((a, b) => a.start - b.start).map(({ personaId, cause }) => ({ personaId, cause })),
  );
}

export const eachOnce = (calls: Call[]) =>
  calls.filter((call, index) => calls.findIndex(({ personaId }) => personaId === call.personaId) === index);
