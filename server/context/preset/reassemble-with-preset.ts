import type { Decision } from "../decisions.ts";
import { DEFAULT_ORDER, orderInserts } from "../history/order-inserts.ts";
import type { Draft } from "../item.ts";
import { inLayoutOrder } from "../layout.ts";
import type { Scene } from "../scene.ts";
import { frameHistory } from "./frame-history.ts";
import { planPrompts, type Step } from "./plan-prompts.ts";
import { MARKERS, type Preset } from "./preset-schema.ts";
import { type Pile, sortMaterial } from "./sort-material.ts";
import { takePrefill } from "./take-prefill.ts";
import { writePrompts } from "./write-prompts.ts";

const KNOWLEDGE_ANCHORS = ["main", "charDescription", "charPersonality"];

/** The macro through which a prompt can quote a marker's material instead. */
const QUOTED_AS = new Map([
  ["charDescription", "description"],
  ["charPersonality", "personality"],
  ["scenario", "scenario"],
  ["dialogueExamples", "mesexamplesraw"],
]);

/** Rearranges the native items as the preset says. The tail slot and the directives keep their places. */
export function reassembleWithPreset(
  native: readonly Draft[],
  preset: Preset,
  scene: Scene,
): { items: Draft[]; decisions: Decision[] } {
  const steps = planPrompts(preset, scene.generation);
  const piles = sortMaterial(scene, native, steps);
  const take = (pile: Pile): Draft[] => {
    const items = piles.get(pile) ?? [];
    piles.delete(pile);
    return items;
  };
  // The native formats have quoted these too, which says nothing of the preset's prompts.
  for (const macro of QUOTED_AS.values()) scene.macros.quoted.delete(macro);
  const { written, decisions } = writePrompts(scene, steps);
  const isQuoted = (marker: string) => scene.macros.quoted.has(QUOTED_AS.get(marker) ?? "");

  const historyOn = steps.some(({ prompt, active }) => active && prompt.id === "chatHistory");
  const history = frameHistory(scene, preset, take("chatHistory"), historyOn);
  if (!historyOn) decisions.push({ kind: "history-off" });
  const anchor = steps.find(
    ({ prompt, active, place }) => active && place === "before" && KNOWLEDGE_ANCHORS.includes(prompt.id),
  );
  const flush = () => [...(anchor ? [] : take("knowledge")), ...take("dialogue")];

  function itemsOf(step: Step): Draft[] {
    const marker = MARKERS.find((id) => id === step.prompt.id);
    const material = marker ? take(marker) : (written.get(step) ?? []);
    const own = marker && step.standIn && isQuoted(marker) ? withoutQuoted(material) : material;
    if (marker !== "dialogueExamples") return own.map((item) => inRole(item, step, preset));
    if (step.place === "after") return own.map((item) => ({ ...item, zone: "directives" }));
    // The line that opens the chat already says that the examples are over.
    const examples = history.opening.length > 0 ? own.filter(({ key }) => key !== "sample:end") : own;
    return examples.length > 0 ? [...flush(), ...examples] : [];
  }

  const places = { before: [] as Draft[][], after: [history.closing] };
  const inserts: { item: Draft; order: number }[] = [];
  for (const step of steps) {
    if (!step.active || step.prompt.id === "chatHistory") continue;
    if (step.place !== "in-chat") places[step.place].push(itemsOf(step));
    else for (const item of itemsOf(step)) inserts.push({ item, order: step.prompt.order });
    if (step === anchor) places.before.push(take("knowledge"));
  }
  for (const item of take("inserts")) {
    const joinKey = joinKeyOf(preset, item.role, `${item.depth}:${DEFAULT_ORDER}`);
    inserts.push({ item: { ...item, presetRole: true, joinKey }, order: DEFAULT_ORDER });
  }
  for (const marker of MARKERS) {
    const [left] = take(marker);
    if (left && !isQuoted(marker)) decisions.push({ kind: "marker-off", tag: left.tag });
  }

  const [inChat, after] = [orderInserts(inserts), places.after.flat()];
  const ending = takePrefill(scene, preset, [...inChat.filter(({ depth }) => depth === 0), ...after]);
  const items = [
    ...withTrueZones([...places.before.flat(), ...flush(), ...history.opening]),
    ...history.items,
    ...[...inChat, ...after].filter((item) => !ending.taken.has(item)),
    ...inLayoutOrder([...take("slotLore"), ...take("slot")]),
    ...take("apart"),
    ...ending.prefill,
  ];
  return { items, decisions: [...decisions, ...ending.decisions] };
}

/** No macro quotes these, so they are sent even where the rest of their marker's material has been. */
function withoutQuoted(material: Draft[]): Draft[] {
  const rest = material.filter(({ tag, key }) => tag === "PERSONA_ATTRIBUTES" || /^(sample|lore):/.test(key));
  return rest.some(({ key }) => !/^sample:(start|next|end)/.test(key)) ? rest : [];
}

function inRole(item: Draft, { prompt: { role, depth, order }, place }: Step, preset: Preset): Draft {
  const inChat = place === "in-chat";
  const joinKey = joinKeyOf(preset, role, inChat ? `${depth}:${order}` : item.joinKey);
  const zone = inChat ? "history" : place === "after" ? "directives" : "system";
  return { ...item, role, zone, presetRole: true, ...(inChat && { depth }), ...(joinKey && { joinKey }) };
}

function joinKeyOf({ squash }: Preset, role: Draft["role"], otherwise: string | undefined) {
  return squash && role === "system" ? "squash" : otherwise;
}

/** The system message ends at the first item that is not part of it. */
function withTrueZones(items: readonly Draft[]): Draft[] {
  const end = items.findIndex(({ zone, role }) => zone !== "system" || role !== "system");
  return items.map((item, index) =>
    end !== -1 && index >= end && item.zone === "system" ? { ...item, zone: "above-history" } : item,
  );
}
