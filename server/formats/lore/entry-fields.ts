import type { BookEntry } from "../../context/lore/lore-schema.ts";
import * as codec from "../fields/codecs.ts";
import type { FieldMap } from "../fields/field-map.ts";

/** An entry with its nested parts laid flat, as files have them. */
export type FlatEntry = BookEntry &
  Record<BookEntry["scans"][number], boolean> & {
    filterNames: string[];
    filterTags: string[];
    filterExcludes: boolean;
  };

/** Troupe has no use for these, but they must change their names along with the rest. */
export const CARRIED = {
  displayIndex: "extensions.display_index",
  automationId: "extensions.automation_id",
  vectorized: "extensions.vectorized",
};

const logic = codec.choice({ any: [0], "not-all": [1], none: [2], all: [3] });
const percentage = codec.between(0, 100);
export const position = codec.choice({
  before: [0, "before_char"],
  after: [1, "after_char"],
  "above-note": [2],
  "below-note": [3],
  depth: [4],
  "before-examples": [5],
  "after-examples": [6],
  outlet: [7],
});
const role = codec.choice({ system: [0], user: [1], assistant: [2] });
const inherited = codec.nullable(codec.flag, null);
const level: codec.Codec<number> = {
  read: (value) => codec.count.read(codec.flag.read(value) ?? value),
  write: (value) => (value > 1 ? value : value === 1),
};
const someWords = codec.unlessEmpty(codec.words);

/** The fields in SillyTavern's own books, and in a card's, where most are among the extensions. */
function fieldsOf(form: "native" | "card"): FieldMap<FlatEntry> {
  const either = (native: string, card: string) => (form === "native" ? native : card);
  const extension = (name: string) => either(name, `extensions.${name}`);
  const snake = (name: string) =>
    either(name, `extensions.${name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)}`);
  return {
    id: [{ read: codec.text.read, write: Number }, either("uid", "id")],
    keys: [codec.words, either("key", "keys")],
    secondaryKeys: [codec.words, either("keysecondary", "secondary_keys")],
    title: [codec.text, "comment"],
    content: [codec.text, "content"],
    alwaysOn: [codec.flag, "constant"],
    selective: [codec.flag, "selective"],
    enabled: form === "native" ? [codec.invertedFlag, "disable"] : [codec.flag, "enabled"],
    order: [codec.number, either("order", "insertion_order")],
    position: [position, extension("position")],
    depth: [codec.count, extension("depth")],
    role: [role, extension("role")],
    logic: [logic, extension("selectiveLogic")],
    useProbability: [codec.flag, extension("useProbability")],
    probability: [percentage, extension("probability")],
    group: [codec.text, extension("group")],
    sticky: [codec.count, extension("sticky")],
    cooldown: [codec.count, extension("cooldown")],
    delay: [codec.count, extension("delay")],
    triggers: [codec.triggers, extension("triggers")],
    scanDepth: [codec.nullable(codec.count, null), snake("scanDepth")],
    caseSensitive: [inherited, snake("caseSensitive")],
    wholeWords: [inherited, snake("matchWholeWords")],
    groupScoring: [inherited, snake("useGroupScoring")],
    groupWeight: [codec.between(0, 1e9), snake("groupWeight")],
    groupOverride: [codec.flag, snake("groupOverride")],
    excludeRecursion: [codec.flag, snake("excludeRecursion")],
    preventRecursion: [codec.flag, snake("preventRecursion")],
    delayUntilRecursion: [level, snake("delayUntilRecursion")],
    ignoreBudget: [codec.flag, snake("ignoreBudget")],
    outlet: [codec.text, snake("outletName")],
    userDescription: [codec.flag, snake("matchPersonaDescription")],
    description: [codec.flag, snake("matchCharacterDescription")],
    personality: [codec.flag, snake("matchCharacterPersonality")],
    note: [codec.flag, snake("matchCharacterDepthPrompt")],
    scenario: [codec.flag, snake("matchScenario")],
    creatorNotes: [codec.flag, snake("matchCreatorNotes")],
    filterNames: [codec.words, `${snake("characterFilter")}.names`],
    filterTags: [codec.words, `${snake("characterFilter")}.tags`],
    filterExcludes: [codec.flag, `${snake("characterFilter")}.isExclude`],
    channelIds: [someWords, "extensions.troupe.channel_ids"],
  };
}

export const NATIVE_ENTRY = fieldsOf("native");
export const CARD_ENTRY = fieldsOf("card");

export const TOMORI_ENTRY: FieldMap<FlatEntry> = {
  title: [codec.text, "title"],
  content: [codec.text, "content"],
  keys: [codec.words, "keys"],
  secondaryKeys: [codec.words, "secondary_keys"],
  logic: [logic, "selective_logic"],
  scanDepth: [codec.nullable(codec.count), "scan_depth"],
  probability: [percentage, "trigger_chance"],
  order: [codec.number, "insertion_order"],
  position: [position, "placement"],
  alwaysOn: [codec.flag, "constant"],
  enabled: [codec.flag, "enabled"],
  channelIds: [codec.words, "channel_disc_ids"],
};

export const NOVELAI_ENTRY: FieldMap<FlatEntry> = {
  title: [codec.text, "displayName"],
  content: [codec.text, "text"],
  keys: [codec.words, "keys"],
  enabled: [codec.flag, "enabled"],
  alwaysOn: [codec.flag, "forceActivation"],
  order: [codec.number, "contextConfig.budgetPriority"],
};

export const AGNAI_ENTRY: FieldMap<FlatEntry> = {
  title: [codec.text, "name"],
  content: [codec.text, "entry"],
  keys: [codec.words, "keywords"],
  enabled: [codec.flag, "enabled"],
  order: [codec.number, "weight"],
};

export const RISU_ENTRY: FieldMap<FlatEntry> = {
  title: [codec.text, "comment"],
  content: [codec.text, "content"],
  keys: [codec.words, "key"],
  secondaryKeys: [codec.words, "secondkey"],
  selective: [codec.flag, "selective"],
  alwaysOn: [codec.flag, "alwaysActive"],
  order: [codec.number, "insertorder"],
  probability: [percentage, "activationPercent"],
};
