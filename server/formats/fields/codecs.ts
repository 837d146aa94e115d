/** How one value is written in a file. Files are sloppy, so `read` takes every spelling that is unambiguous. */
export interface Codec<Value> {
  /** Undefined if the value makes no sense. It is never given null. */
  read(value: unknown): Value | undefined;
  /** Undefined leaves the field out. */
  write(value: Value): unknown;
}

const asItIs = <Value>(read: Codec<Value>["read"]): Codec<Value> => ({ read, write: (value) => value });

export const exactText = asItIs((value) =>
  ["string", "number", "boolean"].includes(typeof value) ? String(value) : undefined,
);

export const text = asItIs((value) => {
  const lines = Array.isArray(value) && value.every((line) => typeof line === "string");
  return exactText.read(lines ? value.join("\n") : value)?.replace(/\r\n?/g, "\n");
});

export const number = asItIs((value) => {
  // A comma before three digits could part thousands, so only other commas are decimal.
  const spelled = typeof value === "string" && value.trim() ? value.replace(/,(?=\d\d?$)/, ".") : undefined;
  const result = typeof value === "number" ? value : Number(spelled);
  return Number.isFinite(result) ? result + 0 : undefined;
});

export const between = (min: number, max: number) =>
  asItIs((value) => {
    const result = number.read(value);
    return result === undefined ? undefined : Math.min(Math.max(result, min), max);
  });

export const count = asItIs((value) => {
  const result = between(0, 1e9).read(typeof value === "boolean" ? Number(value) : value);
  return result === undefined ? undefined : Math.trunc(result);
});

export const flag = asItIs((value) => {
  const word = exactText.read(value)?.trim() ?? "";
  if (/^(true|1|yes|on)$/i.test(word)) return true;
  return /^(false|0|no|off)$/i.test(word) ? false : undefined;
});

export const invertedFlag: Codec<boolean> = {
  read(value) {
    const result = flag.read(value);
    return result === undefined ? undefined : !result;
  },
  write: (value) => !value,
};

/** A lone value counts as a list of one. */
export function listOfValues<Value>(codec: Codec<Value>): Codec<Value[]> {
  return {
    read(value) {
      const items = [value].flat().filter((item) => item !== null);
      const values = items.map((item) => codec.read(item)).filter((item) => item !== undefined);
      return values.length === 0 && items.length > 0 ? undefined : values;
    },
    write: (values) => values.map((value) => codec.write(value)),
  };
}

export const texts = listOfValues(text);

/** Keys and tags, which some editors write as one line with commas. */
export const words = asItIs((value) => {
  const parted = typeof value === "string" && !/^\/.+\/\w*$/.test(value);
  return texts
    .read(parted ? value.split(",").map((word) => word.trim()) : value)
    ?.filter((word) => word.trim() !== "");
});

/** Each value with its spellings in files, of which the first is written. Its own name is read too. */
export function choice<const Value extends string>(
  spellings: Record<Value, readonly (string | number | boolean)[]>,
): Codec<Value> {
  const values = new Map<string, Value>();
  for (const value in spellings) {
    for (const spelling of [value, ...spellings[value]]) values.set(String(spelling), value);
  }
  return {
    read: (value) => values.get(String(number.read(value) ?? exactText.read(value)?.trim().toLowerCase())),
    write: (value) => spellings[value][0] ?? value,
  };
}

/** `unset` is how a file says null. */
export function nullable<Value>(codec: Codec<Value>, unset?: string | number | null): Codec<Value | null> {
  return {
    read(value) {
      const result = value === unset ? null : codec.read(value);
      return result === unset && result !== undefined ? null : result;
    },
    write: (value) => (value === null ? unset : codec.write(value)),
  };
}

/** For Troupe's additions to a format, which are written only where they say something. */
export const unlessEmpty = <Value>(codec: Codec<Value>): Codec<Value> => ({
  read: codec.read,
  write: (value) => (!value || (Array.isArray(value) && value.length === 0) ? undefined : codec.write(value)),
});

export const namedRole = choice({
  system: ["system", 0],
  user: ["user", 1],
  assistant: ["assistant", 2, "model", "bot", "char"],
});

export const triggers = listOfValues(
  choice({ normal: [], continue: [], impersonate: [], swipe: [], regenerate: [], quiet: [] }),
);
