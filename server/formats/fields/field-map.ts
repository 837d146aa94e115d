import type { z } from "zod";
import { TroupeError } from "../../errors.ts";
import { requireAtMost } from "../limits.ts";
import type { Report } from "../report.ts";
import type { Codec } from "./codecs.ts";
import { isObject, type JsonObject, objectOr } from "./json.ts";

// Reading a field takes it out of its object. What is left over is exactly what Troupe does not know: it is
// stored as `extra`, and an export writes the known fields over it again.

/** Where each of our fields is in a file. Dots lead into objects, and further paths are older names. */
export type FieldMap<Value> = {
  [Key in keyof Value]?: readonly [codec: Codec<Value[Key]>, path: string, ...aliases: string[]];
};

/** Removes a value from its place, and with it any object that this leaves empty. */
export function take(source: JsonObject, path: string): unknown {
  const dot = path.indexOf(".");
  const key = dot < 0 ? path : path.slice(0, dot);
  const value = source[key];
  const taken = dot < 0 ? value : take(objectOr(value), path.slice(dot + 1));
  if (dot < 0 || value === null || (isObject(value) && Object.keys(value).length === 0)) delete source[key];
  return taken ?? undefined;
}

/** A copy with a value at a path. Undefined changes nothing. */
export function put(target: JsonObject, path: string, value: unknown): JsonObject {
  const copy = { ...target };
  assign(copy, path.split("."), value);
  return copy;
}

function assign(target: JsonObject, [key = "", ...rest]: string[], value: unknown) {
  if (value === undefined) return;
  if (rest.length === 0) {
    target[key] = value;
    return;
  }
  const inner = { ...objectOr(target[key]) };
  target[key] = inner;
  assign(inner, rest, value);
}

export function takeField<Value>(source: JsonObject, codec: Codec<Value>, path: string, report: Report) {
  const written = take(source, path);
  if (written === undefined) return undefined;
  const value = codec.read(written);
  if (value === undefined && written !== "") report.unreadable(path);
  return value;
}

export function takeFields<Value>(source: JsonObject, map: FieldMap<Value>, report: Report): Partial<Value> {
  const fields: Partial<Value> = {};
  for (const key in map) {
    const field = map[key];
    if (!field) continue;
    const [codec] = field;
    for (const path of field) {
      if (typeof path !== "string") continue;
      const value = takeField(source, codec, path, report);
      if (value !== undefined && (fields[key] === undefined || fields[key] === "")) fields[key] = value;
    }
  }
  return fields;
}

export function putFields<Value>(extra: JsonObject, map: FieldMap<Value>, value: Value): JsonObject {
  const target = { ...extra };
  for (const key in map) {
    const field = map[key];
    if (field) assign(target, field[1].split("."), field[0].write(value[key]));
  }
  return target;
}

/** The objects of a list, which some files write as an object with numbered keys. */
export function objectsOf(list: unknown, max: number, what: string, report: Report): JsonObject[] {
  if (list === undefined || list === null || list === "") return [];
  if (typeof list !== "object") {
    throw new TroupeError("invalid", `That file's ${what} are not a list. Mend it, or export it again.`);
  }
  const items = Object.values(list).filter((item) => item !== null);
  requireAtMost(max, items.length, what);
  const objects = items.filter(isObject);
  if (objects.length < items.length) report.unreadable(`some ${what}`);
  return objects;
}

/** Fills in the defaults, and refuses a text that is past its limit. */
export function complete<Value>(schema: z.ZodType<Value>, fields: object, what: string): Value {
  const { data, error } = schema.safeParse(fields);
  if (!error) return data;
  const [issue] = error.issues;
  throw new TroupeError(
    "too_large",
    `The ${issue?.path.join(" ")} of ${what} does not fit. ${issue?.message}`,
  );
}

/** Hands out ids, and alters one that was handed out before. */
export function uniqueIds() {
  const uses = new Map<string, number>();
  return (wanted: string) => {
    let id = wanted;
    for (let copy = uses.get(wanted) ?? 1; uses.has(id); uses.set(wanted, copy)) id = `${wanted}-${++copy}`;
    uses.set(id, 1);
    return id;
  };
}
