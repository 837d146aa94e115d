import type { Card } from "../../context/card/card-schema.ts";
import * as codec from "../fields/codecs.ts";
import type { FieldMap } from "../fields/field-map.ts";

export type FlatCard = Card & {
  name: string;
  prompt: string;
  greeting: string;
  note: string;
  noteDepth: number;
};

/** V1 cards have these at their root, and later ones repeat them there. The second names are Pygmalion's. */
export const V1_FIELDS: FieldMap<FlatCard> = {
  name: [codec.text, "name", "char_name"],
  prompt: [codec.text, "description", "char_persona"],
  personality: [codec.text, "personality"],
  scenario: [codec.text, "scenario", "world_scenario"],
  greeting: [codec.text, "first_mes", "char_greeting"],
  examples: [codec.text, "mes_example", "example_dialogue"],
};

export const CARD_FIELDS: FieldMap<FlatCard> = {
  ...V1_FIELDS,
  nickname: [codec.unlessEmpty(codec.text), "nickname"],
  creatorNotes: [codec.text, "creator_notes", "creatorcomment"],
  systemPrompt: [codec.text, "system_prompt"],
  postHistory: [codec.text, "post_history_instructions"],
  alternateGreetings: [codec.texts, "alternate_greetings"],
  groupGreetings: [codec.texts, "group_only_greetings"],
  tags: [codec.words, "tags"],
  creator: [codec.text, "creator"],
  characterVersion: [codec.text, "character_version"],
  note: [codec.text, "extensions.depth_prompt.prompt"],
  noteDepth: [codec.count, "extensions.depth_prompt.depth"],
  noteRole: [codec.namedRole, "extensions.depth_prompt.role"],
};
