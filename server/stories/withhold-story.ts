import { hasRole } from "../accounts/actor.ts";
import type { loadPrompt } from "../inspector/load-prompt.ts";
import type { Run } from "../runs/run-state.ts";
import type { TapeEntry } from "../runs/tape.ts";
import type { Caller } from "../services.ts";

interface Recorded {
  tape: TapeEntry[];
  prompt: Awaited<ReturnType<typeof loadPrompt>>;
}

const WITHHELD = "(withheld: it would give the story away)";

/** A run's tape and prompt without the level's secrets, for anybody who could not read them in the persona's editor. */
export function withholdStory({ actor }: Caller, run: Run, { tape, prompt }: Recorded): Recorded {
  // The tape outlives the prompt.
  const inStory =
    prompt?.items.some(({ tag }) => tag === "STORY_LEVEL") || tape.some(({ type }) => type === "story");
  if (!inStory || hasRole(actor, run.spaceId, "admin")) return { tape, prompt };
  return {
    // A model thinks through its instructions in so many words.
    tape: tape.map((entry) => (entry.type === "reasoning" ? { ...entry, data: { text: "" } } : entry)),
    prompt: prompt && {
      ...prompt,
      items: prompt.items.map((item) => (item.tag === "STORY_LEVEL" ? { ...item, text: WITHHELD } : item)),
      body: { withheld: "The request holds a story level's private instructions." },
    },
  };
}
