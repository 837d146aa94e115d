import { buildTurn } from "../../context/index.ts";
import type { ToolContext } from "../tool.ts";
import { withScheme } from "./read-page.ts";

// Any other tool could hand back, as its result, an address that the model had built.
const WEB_TOOLS = ["read_url", "web_search"];
const NOT_THE_MODELS = /^(SYSTEM_|PERSONA_|LORE_|NOTE_|REFERENCE$)/;

type Seen = Pick<ToolContext, "context" | "history">;

/** Whether an address stands, whole, in what people wrote or the web returned. Then it carries nothing new outward. */
export function isGivenAddress(address: string, { context, history }: Seen) {
  const wanted = comparable(address);
  const texts = [
    ...history.filter(({ authorKind }) => authorKind === "person").map(({ content }) => content),
    ...buildTurn(context).flatMap(({ tag, text, toolCalls = [] }) => [
      ...(NOT_THE_MODELS.test(tag) ? [text] : []),
      ...toolCalls.filter(({ name }) => WEB_TOOLS.includes(name)).map(({ output }) => output),
    ]),
  ];
  if (!wanted) return false;
  const { hostname: host } = new URL(withScheme(address));
  const words = texts.flatMap((text) => text.split(/[\s"<>[\]`“”，。]|@url:|(?=https?:\/\/)/i));
  return words
    .filter((word) => word.length <= 2100 && word.toLowerCase().includes(host))
    .map((word) => word.replace(/^[('*_]+/, ""))
    .flatMap((word) => [
      word,
      word.replace(/[.,;:!?'*_]{1,5}$/, ""),
      word.replace(/\)?[.,;:!?'*_]{0,5}$/, ""),
    ])
    .some((word) => comparable(word) === wanted);
}

function comparable(address: string) {
  const url = URL.parse(withScheme(address));
  return url && `${url.host}${url.pathname.replace(/\/$/, "")}${url.search}`;
}
