import { badRequest } from "./refusal.ts";

const STYLES = ["bold", "italic", "underline", "strikethrough", "spoiler"];
const CODE = ["code", "pre"];

/** https://core.telegram.org/bots/api#formatting-options */
export function checkText(text: string, entities = [], { caption = false } = {}) {
  if (!caption && !text?.trim()) throw badRequest("message text is empty");
  if (text?.length > (caption ? 1024 : 4096))
    throw badRequest(caption ? "message caption is too long" : "message is too long");
  if (text && !text.isWellFormed()) throw badRequest("strings must be encoded in UTF-8");

  for (const [index, one] of entities.entries()) {
    const end = one.offset + one.length;
    if (one.length <= 0 || end > text.length || !text.slice(one.offset, end).isWellFormed())
      throw badRequest(`can't parse entities: the entity at ${one.offset} is out of bounds`);
    if (one.type === "text_link" && !/^(https?:\/\/[^/\s]+\.[^/\s]|tg:\/\/)/.test(one.url))
      throw badRequest(`entity URL '${one.url}' is invalid: Wrong HTTP URL`);
    for (const other of entities.slice(0, index)) {
      const otherEnd = other.offset + other.length;
      if (one.offset >= otherEnd || other.offset >= end) continue;
      const nested = (one.offset - other.offset) * (end - otherEnd) <= 0;
      const types = [one.type, other.type];
      const quotes = types.filter((type) => type === "blockquote").length;
      const isStyled =
        types.some((type) => STYLES.includes(type)) && !types.some((type) => CODE.includes(type));
      if (!nested || !(quotes === 1 || isStyled))
        throw badRequest(`can't parse entities: ${types.join(" meets ")}`);
    }
  }
}
