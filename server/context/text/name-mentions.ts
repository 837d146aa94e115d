import type { Mention } from "../input.ts";
import { anyOf } from "./any-of.ts";
import type { Cast } from "./cast.ts";
import { cleanName } from "./clean-name.ts";

/** On the way in: a platform's tokens become `@Name` and `#channel`. */
export function nameMentions(
  text: string,
  mentions: readonly Mention[] | undefined,
  cast: Cast,
  personaName: string,
): string {
  const present = (mentions ?? []).filter(({ token }) => token !== "" && text.includes(token));
  if (present.length === 0) return text;

  const readable = (mention: Mention) => {
    if (mention.kind === "self") return `@${personaName}`;
    if (mention.kind === "person") return `@${cast.nameOf(mention)}`;
    return mention.kind === "channel" ? `#${cleanName(mention.name)}` : `@${cleanName(mention.name)} (role)`;
  };
  const byToken = new Map(present.map((mention) => [mention.token, readable(mention)]));
  return text.replace(new RegExp(anyOf([...byToken.keys()]), "g"), (token) => byToken.get(token) ?? token);
}
