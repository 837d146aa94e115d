import { type ExampleTurn, exampleBlocks, exampleTurns } from "../card/parse-examples.ts";
import { type Draft, draft } from "../item.ts";
import type { ActiveLore } from "../lore/lore-types.ts";
import { mergeTraces, type Traced } from "../macros/trace.ts";
import { speakerLabels } from "../preset/speaker-labels.ts";
import type { Scene } from "../scene.ts";
import { digest } from "../text/digest.ts";
import { authored, expandLore, prompt } from "./authored.ts";
import { loreDetails } from "./lorebook.ts";

const TAG = "DIALOGUE_SAMPLE";
const SPEAKERS = {
  system: {},
  user: { speakerId: "sample:user" },
  assistant: { speakerId: "sample:persona" },
};

/** Real turns teach a voice better than a description. The notices keep them from passing as events. */
export function sampleDialogues(scene: Scene): Draft[] {
  const { persona } = scene.input;
  const blocks = [
    ...fromLore(scene, "before-examples"),
    ownSamples(scene),
    ...parsed(scene, persona.card?.examples ?? "", scene.macros.field("mesexamplesraw"), { key: "example" }),
    ...fromLore(scene, "after-examples"),
  ].filter((block) => block.length > 0);
  if (blocks.length === 0) return [];

  const opening = `Examples of how ${persona.name} talks follow. They did not really happen.`;
  const [own] = prompt(scene, TAG, scene.preset?.formats.newExample, {
    key: "sample:start",
    presetRole: true,
  });
  const heading = (index: number): Draft => ({
    ...(own ?? draft(TAG, index === 0 ? opening : "Another example follows.")),
    key: index === 0 ? "sample:start" : `sample:next:${index}`,
  });
  return [
    ...blocks.flatMap((block, index) => [heading(index), ...block]),
    draft(TAG, "The examples are over. The real conversation follows.", { key: "sample:end" }),
  ];
}

function ownSamples(scene: Scene): Draft[] {
  const turn = (role: ExampleTurn["role"], source: string, key: string) => {
    const expanded = scene.macros.expand(source.trim(), { cached: true });
    return spoken(scene, source, expanded, { role, text: expanded.text.trim() }, { key });
  };
  return (scene.input.persona.sampleDialogues ?? []).flatMap((sample, index) => [
    ...turn("user", sample.user, `sample:${index}:user`),
    ...turn("assistant", sample.persona, `sample:${index}:persona`),
  ]);
}

function fromLore(scene: Scene, position: ActiveLore["position"]): Draft[][] {
  const entries = scene.lore.exact ? scene.lore.active.filter((entry) => entry.position === position) : [];
  return entries.flatMap((entry) =>
    parsed(scene, entry.text, expandLore(scene, entry.text, true), loreDetails(scene, entry)),
  );
}

function parsed(scene: Scene, source: string, expanded: Traced, details: Partial<Draft>): Draft[][] {
  const { char, user } = scene.macros.names(true);
  // A turn needs its source only to notice an edit, and there may be thousands of turns.
  const version = digest(source);
  return exampleBlocks(expanded.text).map((block, blockIndex) =>
    exampleTurns(block, user, [char, scene.input.persona.name]).flatMap((turn, index) =>
      spoken(scene, version, expanded, turn, { ...details, key: `${details.key}:${blockIndex}:${index}` }),
    ),
  );
}

function spoken(
  scene: Scene,
  source: string,
  trace: Traced,
  { role, text }: ExampleTurn,
  details: Partial<Draft>,
) {
  if (!text) return [];
  const labels = speakerLabels(scene);
  const name = { system: "", user: labels.user && "{{user}}: ", assistant: labels.own && "{{char}}: " }[role];
  const label = scene.macros.expand(name || "", { cached: true });
  const labelled = { ...mergeTraces([trace, label]), text: label.text + text };
  return authored(scene, TAG, source, labelled, { role, ...SPEAKERS[role], ...details });
}
