import type { Json } from "../../db/schema/message-details.ts";
import { findJson } from "./read-json.ts";
import { readLabelled } from "./read-labelled.ts";
import { foldName, type StructureField } from "./structure-schema.ts";
import { straightenKeys, undisguise } from "./undisguise.ts";

type JsonObject = Record<string, Json>;

export interface StructuredReply {
  /** All that may be shown. */
  reply: string;
  /** The other fields that the model wrote, under their proper names. Absent if it wrote plain text. */
  fields?: JsonObject;
}

/** What a model calls the reply when it makes up a structure of its own. */
const ALIASES = ["response", "answer", "message", "text", "content", "dialogue", "speech"];
/** No more prose than this surrounds an object that is the whole answer, and not an example within it. */
const PREAMBLE = 80;
const FENCE_BEFORE = /(?:`{1,3}(?:j(?:s(?:on?)?)?)?)?[\s[]*$/i;
const OPENING_FENCE = /^\s*(?:```(?:json)?\s*)?/i;
const FENCE_AFTER = /^[\s\]]*`{0,3}/;

const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const keyIn = (object: JsonObject, name: string) =>
  Object.keys(object).find((key) => foldName(key) === foldName(name));

function objectsIn(value: Json): JsonObject[] {
  if (typeof value !== "object" || value === null) return [];
  return [...(isObject(value) ? [value] : []), ...Object.values(value).flatMap(objectsIn)];
}

/**
 * Parts what a model wrote into its reply and its other fields. While `streaming`, each reply begins with the one
 * before, and prose is held back, since only its end shows whether it was the answer or led up to it.
 */
export function readStructured(
  written: string,
  wanted: readonly StructureField[],
  { streaming = false, cutShort = false } = {},
): StructuredReply {
  const names = ["reply", ...wanted.map(({ name }) => name)];
  const text = streaming ? straightenKeys(written, names) : undisguise(written, names);
  const candidates = [...findJson(text)].flatMap((found) =>
    objectsIn(found.value).map((object) => ({ ...found, object })),
  );
  const having = (...keys: string[]) =>
    candidates.find(({ object }) => keys.some((key) => keyIn(object, key)));
  const found = having("reply") ?? having(...names);
  const fields = found && pickFields(found.object, found.closed, wanted);
  const said = found && textOf(found.object, "reply");
  if (said !== undefined) {
    const inner = said.replace(OPENING_FENCE, "");
    if (!inner.startsWith("{")) return { reply: said, fields };
    // Some models write the whole structure once more inside the string.
    if (streaming) return { reply: "", fields };
    const again = names.some((name) =>
      `"${name}"`.startsWith(
        inner
          .slice(1)
          .trimStart()
          .slice(0, name.length + 2),
      ),
    );
    return again ? { fields, ...readStructured(said, wanted, { cutShort }) } : { reply: said, fields };
  }
  if (streaming) return { reply: "", fields };

  // The opening brace is missing, or the object broke down before its reply.
  const loose = [...text.matchAll(new RegExp(`"(?:${names.join("|")})"\\s*:`, "gi"))].find(
    ({ index }) => !candidates.some(({ start, end }) => start < index && index < end),
  );
  if (loose) {
    const rest = readStructured(`{${text.slice(loose.index)}`, wanted, { cutShort });
    return { reply: rest.reply, fields: { ...fields, ...rest.fields } };
  }

  const nearest = found ?? having(...ALIASES) ?? candidates[0];
  if (!nearest) return readLabelled(cutShort ? text.replace(FENCE_BEFORE, "") : text, wanted);
  const before = text.slice(0, nearest.start).replace(FENCE_BEFORE, "").trim();
  const after = nearest.closed ? text.slice(nearest.end).replace(FENCE_AFTER, "").trim() : "";
  const aliased = ALIASES.filter((alias) => !names.some((name) => foldName(name) === alias))
    .map((alias) => textOf(nearest.object, alias))
    .find((alias) => alias !== undefined);
  if (found) return { reply: aliased ?? (after || (found.closed ? before : "")), fields };
  if (aliased !== undefined && before.length + after.length <= PREAMBLE)
    return { reply: aliased, fields: {} };
  const endsInIt = !nearest.closed && nearest.end >= text.trimEnd().length;
  return readLabelled(endsInIt || !(before || after) ? before : text, wanted);
}

function textOf(object: JsonObject, name: string) {
  const value = object[keyIn(object, name) ?? name];
  if (Array.isArray(value)) return value.filter((line) => typeof line === "string").join("\n");
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

/** Half a thought is worth showing, but half a mood or a number is another one. */
function pickFields(object: JsonObject, closed: boolean, wanted: readonly StructureField[]): JsonObject {
  const unfinished = closed ? undefined : Object.keys(object).at(-1);
  return Object.fromEntries(
    wanted.flatMap(({ name, thought }) => {
      const key = keyIn(object, name);
      const value = key === undefined || (key === unfinished && !thought) ? undefined : object[key];
      return value === undefined || value === null ? [] : [[name, value]];
    }),
  );
}
