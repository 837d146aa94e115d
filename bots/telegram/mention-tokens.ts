/** Telegram's own Markdown for a mention. A person need not have a username to be pinged by it. */
const TOKEN = /\[((?:\\.|[^\\\]\n])*)\]\(tg:\/\/user\?id=(\d+)\)/g;

/** Somebody who writes in the name of a group or a channel has no id that could be pinged. */
export const mention = (userId: string, name: string) =>
  /^\d+$/.test(userId) ? `[${name.replace(/[\\[\]*_~`|<]/g, "\\$&")}](tg://user?id=${userId})` : name;

export const mentionsIn = (text: string) =>
  Array.from(text.matchAll(TOKEN), ([token, , id = ""]) => ({ token, kind: "person" as const, id }));

export const mentionedId = (url: string) => /^tg:\/\/user\?id=(\d+)$/.exec(url)?.[1];

export const withBareNames = (text: string) =>
  text.replace(TOKEN, (_, name: string) => name.replace(/\\(.)/g, "$1"));
