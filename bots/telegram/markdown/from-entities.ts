import type { MessageEntity, User, UserFromGetMe } from "grammy/types";
import type { IncomingMention } from "../../../server/runs/inbox.ts";
import { mention } from "../mention-tokens.ts";

const MARKS: Partial<Record<MessageEntity["type"], string>> = {
  bold: "**",
  italic: "*",
  strikethrough: "~~",
  spoiler: "||",
  code: "`",
};

export const nameOf = ({ first_name, last_name }: User) => [first_name, last_name].filter(Boolean).join(" ");

/** What somebody wrote, with its formatting as Markdown, and whom it mentions. */
export function fromEntities(text: string, entities: MessageEntity[], self: UserFromGetMe) {
  const mentions = new Map<string, IncomingMention>();
  const waiting = entities.toSorted((a, b) => a.offset - b.offset || b.length - a.length);

  function note(token: string, user: User) {
    const kind = user.id === self.id ? "self" : "person";
    mentions.set(token, { token, kind, id: String(user.id), name: nameOf(user) });
    return token;
  }

  function mark(entity: MessageEntity, inside: string) {
    switch (entity.type) {
      case "mention":
        // Anybody else's username says nothing of who they are.
        return inside.slice(1).toLowerCase() === self.username.toLowerCase() ? note(inside, self) : inside;
      case "bot_command":
        // As a file's caption it is no command, but it does address the bot, even one in privacy mode.
        return entity.offset === 0 && new RegExp(`^/ask(@${self.username})?$`, "i").test(inside)
          ? note(inside, self)
          : inside;
      case "text_mention":
        return note(mention(String(entity.user.id), nameOf(entity.user)), entity.user);
      case "text_link":
        return `[${inside}](${entity.url})`;
      case "pre":
        return `\`\`\`${entity.language ?? ""}\n${inside}\n\`\`\``;
      case "blockquote":
      case "expandable_blockquote":
        return inside.replace(/^/gm, "> ");
      default: {
        const marks = MARKS[entity.type] ?? "";
        return inside.replace(/\S(?:[\s\S]*\S)?/, (words) => marks + words + marks);
      }
    }
  }

  function render(start: number, end: number) {
    let [rendered, at] = ["", start];
    for (let entity = waiting[0]; entity && entity.offset < end; entity = waiting[0]) {
      waiting.shift();
      const [from, to] = [Math.max(at, entity.offset), Math.min(end, entity.offset + entity.length)];
      if (to <= from) continue;
      rendered += text.slice(at, from) + mark(entity, render(from, to));
      at = to;
    }
    return rendered + text.slice(at, end);
  }

  return { text: render(0, text.length), mentions: [...mentions.values()] };
}
