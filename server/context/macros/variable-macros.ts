import type { Macro, Traces } from "./macro-scope.ts";
import { mergeTraces } from "./trace.ts";
import type { VariableStore } from "./variable-store.ts";

const NUMBER = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)\s*$/;
/** Longer ones, such as a platform's ids, would lose digits. */
const MAX_DIGITS = 15;

function asNumber(text: string | undefined): number | undefined {
  return text !== undefined &&
    text.length <= MAX_DIGITS + 4 &&
    NUMBER.test(text) &&
    Math.abs(Number(text)) < 10 ** MAX_DIGITS
    ? Number(text)
    : undefined;
}

export function isTruthy(text: string | undefined): boolean {
  return text !== undefined && /\S/.test(text) && !/^\s*(false|0|off)\s*$/i.test(text);
}

function sum(old: string | undefined, addition: string): string {
  const list = old?.startsWith("[") ? parseList(old) : undefined;
  if (list) return JSON.stringify([...list, addition]);
  const [a, b] = [old ? asNumber(old) : 0, asNumber(addition)];
  return a !== undefined && b !== undefined ? String(a + b) : (old ?? "") + addition;
}

function parseList(text: string): unknown[] | undefined {
  try {
    const list: unknown = JSON.parse(text);
    // A list that is nested too deep to be written again is taken for text.
    return Array.isArray(list) && JSON.stringify(list) ? list : undefined;
  } catch {
    return undefined;
  }
}

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** Each named macro is one of the shorthand's operators. */
const OPERATORS = { get: "", set: "=", add: "+=", inc: "++", dec: "--", has: "has", delete: "delete" };
const WITHOUT_VALUE = ["", "++", "--", "has", "delete"];

export function variableMacros(store: VariableStore, traces: Traces) {
  function read(key: string): string | undefined {
    const { text, trace } = store.get(key);
    traces.push(trace);
    return text === undefined ? undefined : String(asNumber(text) ?? text);
  }

  /** What went into the value belongs to the variable, and reaches a prompt only when that is read. */
  function write(key: string, make: () => string): string {
    const from = traces.length;
    const text = make();
    store.set(key, { ...mergeTraces(traces.splice(from)), text });
    return "";
  }

  function apply(key: string, operator: string, value: () => string): string {
    const add = (addition: () => string) =>
      write(key, () => {
        const text = addition();
        return sum(read(key), text);
      });
    switch (operator) {
      case "":
        return read(key) ?? "";
      case "=":
        return write(key, value);
      case "+=":
        return add(value);
      case "-=":
        return asNumber(value()) === undefined ? "" : add(() => String(-Number(value())));
      case "++":
      case "--":
        return add(() => (operator === "++" ? "1" : "-1")) + (read(key) ?? "");
      case "has":
        return String(read(key) !== undefined);
      case "delete":
        store.set(key, undefined);
        return "";
      case "==":
      case "!=":
        return String(((read(key) ?? "") === value()) === (operator === "=="));
    }
    const current = read(key);
    const compare = COMPARISONS[operator];
    if (compare) return String(compare(asNumber(current) ?? Number.NaN, asNumber(value()) ?? Number.NaN));
    if (operator.startsWith("||") ? isTruthy(current) : current !== undefined) return current ?? "";
    return operator.endsWith("=") ? write(key, value) + (read(key) ?? "") : value();
  }

  const shorthand: Macro = (args, { call: { name, variable }, rest }) => {
    if (!variable || (WITHOUT_VALUE.includes(variable.operator) && args.length > 0 && rest(0) !== ""))
      return undefined;
    return apply(name + variable.name, variable.operator, () => rest(0));
  };
  const macros = new Map([
    [".", shorthand],
    ["$", shorthand],
  ]);
  for (const [verb, operator] of Object.entries(OPERATORS)) {
    const named =
      (sigil: string): Macro =>
      ([name], { rest }) =>
        name?.() ? apply(sigil + name(), operator, () => rest(1)) : undefined;
    macros.set(`${verb}var`, named(".")).set(`${verb}globalvar`, named("$"));
  }
  return { macros, read };
}
