import { type CardField, cardFields, characterName } from "../card/card-fields.ts";
import { exampleBlocks } from "../card/parse-examples.ts";
import { countNotes, defuse } from "../text/as-data.ts";
import { conditionTest } from "./condition.ts";
import { expandMacros } from "./expand-macros.ts";
import { LIVE_VALUES, type MacroFacts, type MacroUser } from "./macro-facts.ts";
import { MAX_OUTPUT, MacroOutput } from "./macro-output.ts";
import { constant, type Macro, type MacroScope, type Traces } from "./macro-scope.ts";
import { type Names, promptScope } from "./scopes.ts";
import { chanceMacros, TEXT_MACROS } from "./text-macros.ts";
import { timeMacros } from "./time-macros.ts";
import { mergeTraces, type Traced } from "./trace.ts";
import { variableMacros } from "./variable-macros.ts";
import { VariableStore } from "./variable-store.ts";

/** Of all the texts of one build together. */
const ALLOWANCE = 2 * MAX_OUTPUT;

const FIELD_ALIASES: Record<string, CardField> = {
  charjailbreak: "charinstruction",
  char_version: "charversion",
  charcreatornotes: "creatornotes",
};

export interface ExpandOptions {
  /** The text lies in the cached prefix. */
  cached?: boolean;
  /** What an override replaces. */
  original?: Traced;
}

export type MacroEngine = ReturnType<typeof macroEngine>;

/** Expands the texts of one build. They share its variables and limits, so their order matters. */
export function macroEngine(facts: MacroFacts) {
  const traces: Traces = [];
  const store = new VariableStore(facts.variables);
  const variables = variableMacros(store, traces);
  const allowance = { left: ALLOWANCE };
  const sources = cardFields(facts.persona);
  const fields = new Map<CardField, Traced>();
  const outlets = new Map<string, Traced>();
  /** The card's fields and the outlets that a macro put into a text. Testing one is not quoting it. */
  const quoted = new Set<string>();
  let original: Traced | undefined;
  let cut = false;
  let testing = 0;
  const noteQuoted = (name: string) => {
    if (testing === 0) quoted.add(name);
  };

  const use = (value: Traced | undefined) => {
    if (value) traces.push(value);
    return value?.text ?? "";
  };
  const traced =
    (get: () => Traced | undefined): Macro =>
    (args) =>
      args.length === 0 ? use(get()) : undefined;

  const table = new Map([
    ...TEXT_MACROS,
    ...variables.macros,
    ...timeMacros(facts, traces),
    ...chanceMacros(facts.random, facts.seed ?? "", traces),
    ...LIVE_VALUES.map((name) => [name, traced(once(() => facts.live?.[name]?.()))] as const),
  ]);
  const quote = (name: CardField) => {
    noteQuoted(name);
    return field(name);
  };
  for (const name of Object.keys(sources) as CardField[])
    table.set(
      name,
      traced(() => quote(name)),
    );
  for (const [alias, name] of Object.entries(FIELD_ALIASES))
    table.set(
      alias,
      traced(() => quote(name)),
    );
  const examples = once(() => {
    const raw = field("mesexamplesraw");
    const heading = expand(facts.exampleHeading || "<START>", { cached: true }).text;
    const output = new MacroOutput();
    for (const block of exampleBlocks(raw.text)) if (!output.full) output.write(`${heading}\n${block}\n`);
    return { ...raw, text: output.toString() };
  });
  table.set(
    "mesexamples",
    traced(() => {
      noteQuoted("mesexamplesraw");
      return examples();
    }),
  );
  const takeOriginal = () => {
    const replaced = original;
    original = undefined;
    return replaced;
  };
  table.set("original", traced(takeOriginal));
  table.set("outlet", ([name]) => {
    if (!name) return undefined;
    noteQuoted(`outlet:${name()}`);
    return use(outlets.get(name()));
  });

  function names(user: MacroUser): Required<Names> {
    const char = characterName(facts.persona);
    return { char, user: user.name, group: [char, ...(facts.others ?? [])].join(", ") };
  }

  function scopeFor(user: MacroUser): MacroScope {
    const base = promptScope(names(user), facts.tools ?? [], facts.offered ?? []);
    const about = (text: string): Traced => ({
      text,
      sources: { personIds: user.id ? [user.id] : [] },
      foreign: countNotes(`[${text}`) > 0,
    });
    const [name, profile] = [about(user.name), user.profile ? about(user.profile) : undefined];
    const ofPeople = new Map([
      ["persona", traced(() => profile)],
      // Nobody can be muted here.
      ["groupnotmuted", constant(names(user).group)],
      ["notchar", traced(() => ({ ...name, text: [user.name, ...(facts.others ?? [])].join(", ") }))],
    ]);
    const random = table.get("random");
    const macros = new Map(base.macros).set(
      "user",
      traced(() => name),
    );
    const scope: MacroScope = {
      macros: random ? macros.set("random", random) : macros,
      more: (key) => ofPeople.get(key) ?? table.get(key) ?? base.more?.(key),
      test: conditionTest(base.test, variables.read, (key) => {
        const value = expandMacros(`{{${key}}}`, scope);
        return value === `{{${key}}}` ? undefined : value;
      }),
      unsent(decide) {
        testing++;
        const holds = decide();
        testing--;
        return holds;
      },
      allowance,
    };
    return scope;
  }

  const cachedUser = facts.cachedUser ?? facts.user;
  const scopes = { live: scopeFor(facts.user), cached: scopeFor(cachedUser) };

  function expand(source: string, options: ExpandOptions = {}): Traced {
    const [from, outer] = [traces.length, original];
    original = options.original;
    const text = expandMacros(source, options.cached ? scopes.cached : scopes.live);
    original = outer;
    cut ||= text.length >= MAX_OUTPUT;
    const trace = mergeTraces(traces.splice(from));
    // Words that are harmless alone can complete a note: after an author's bracket, say, or reversed.
    const forged = trace.foreign && countNotes(text) > countNotes(source);
    return { ...trace, text: forged ? defuse(text) : text };
  }

  /** Each is expanded once. One that quotes itself gets nothing. */
  function field(name: CardField): Traced {
    const known = fields.get(name);
    if (known) return known;
    fields.set(name, { text: "" });
    const cached = name !== "chardepthprompt" && name !== "charinstruction";
    const value = expand(sources[name].trim(), { cached });
    fields.set(name, value);
    return value;
  }

  return {
    expand,
    field,
    store,
    outlets,
    quoted,
    names: (cached: boolean) => names(cached ? cachedUser : facts.user),
    limited: () => cut || allowance.left < 0 || store.limited,
  };
}

/** While it is being worked out, it is undefined. */
function once(get: () => Traced | undefined): () => Traced | undefined {
  let value: Traced | undefined;
  let asked = false;
  return () => {
    if (asked) return value;
    asked = true;
    value = get();
    return value;
  };
}
