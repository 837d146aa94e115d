import { CODE } from "../context/text/link-mentions.ts";

const LINK = "https?://\\S+";
/** Such as an emoji that is already linked, a timestamp or a command. */
const TOKEN = "<[\\w/ -]{0,100}:[^\\s<>]{1,80}>";
/** The closing colon is only looked at, since it may open the next name if this one is unknown. */
const SHORTCODE = "(?<!\\\\):(?<name>\\w{2,40})(?=:)";

/** Replaces each `:name:` outside code, links and the platform's tokens, unless `replace` returns undefined. */
export function replaceShortcodes(text: string, replace: (name: string) => string | undefined) {
  let result = "";
  let read = 0;
  const pattern = new RegExp([CODE, LINK, TOKEN, SHORTCODE].join("|"), "gi");
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const name = match.groups?.name;
    // As in 12:30:45.
    const inNumber = /^\d+$/.test(name ?? "") && /\d/.test(text.charAt(match.index - 1));
    const replacement = name && !inNumber ? replace(name) : undefined;
    if (replacement === undefined) continue;
    result += text.slice(read, match.index) + replacement;
    read = ++pattern.lastIndex;
  }
  return result + text.slice(read);
}
