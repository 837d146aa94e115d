import type { FieldPath } from "react-hook-form";
import type { WholePersona } from "@/server/personas/persona-schema.ts";

/** The editor's tabs with their fields, so that a tab can show that one of them needs fixing. */
export const SECTIONS = [
  {
    id: "character",
    label: "Character",
    fields: ["name", "prompt", "greeting", "attributes", "sampleDialogues", "contextNote"],
  },
  {
    id: "story",
    label: "Scene",
    fields: [
      "card.personality",
      "card.scenario",
      "card.examples",
      "card.alternateGreetings",
      "card.groupGreetings",
    ],
  },
  { id: "levels", label: "Story levels", fields: ["storyline"] },
  { id: "lore", label: "Lore", fields: [] },
  {
    id: "behaviour",
    label: "Behaviour",
    fields: ["triggerWords", "card.nickname", "card.systemPrompt", "card.postHistory", "card.regexScripts"],
  },
  { id: "mood", label: "Mood", fields: ["structure", "faces"] },
  {
    id: "about",
    label: "About",
    fields: ["card.tags", "card.creator", "card.characterVersion", "card.creatorNotes"],
  },
] as const satisfies { id: string; label: string; fields: FieldPath<WholePersona>[] }[];
