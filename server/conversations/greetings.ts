import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations } from "../../db/schema/index.ts";
import { regexBudget } from "../context/regex/run-patterns.ts";
import { runScripts } from "../context/regex/run-scripts.ts";
import { cardOf } from "../personas/card-of.ts";
import type { Persona } from "../personas/usable-persona.ts";
import { applyEffects, effectsOf } from "../runs/reply-state.ts";
import type { Conversation } from "./conversation.ts";
import { loadScripting } from "./load-scripting.ts";
import { appendMessage } from "./message-tree.ts";

// Each is expanded and stored for every new chat, and nobody steps through more.
const MAX_GREETINGS = 200;

/** Opens a new chat with each of its persona's greetings as a root of the tree, the first one active. */
export async function addGreetings(tx: Tx, chat: Conversation, persona: Persona, userName: string) {
  const { scripts, expand, state } = await loadScripting(tx, chat, persona, userName);
  const texts = [persona.greeting, ...cardOf(persona).alternateGreetings].slice(0, MAX_GREETINGS);
  const budget = regexBudget();
  // Siblings are ordered by their times, which must not run ahead of the first answer.
  const start = Date.now() - texts.length;
  let firstId: string | undefined;

  for (const [index, source] of texts.entries()) {
    const { text, variables } = expand(source);
    const options = { budget, expand: (part: string) => expand(part, variables).text };
    const input = { text: text.trim(), placement: "persona" } as const;
    const content = runScripts(scripts, [input], "stored", options).texts[0]?.trim();
    if (!content) continue;

    const greeting = await appendMessage(tx, chat, {
      authorKind: "persona",
      personaId: persona.id,
      authorName: persona.name,
      content,
      extras: { greeting: index },
      sentAt: new Date(start + index),
      platformIds: [],
    });
    const effects = effectsOf(state, {
      variables,
      variableSources: { messageIds: [greeting.id], personIds: chat.personId ? [chat.personId] : [] },
      lore: { timers: [], verdicts: [] },
    });
    // Global variables have no branches, so only the greeting that is shown may set them.
    await applyEffects(tx, chat, greeting, firstId ? { ...effects, globals: undefined } : effects);
    firstId ??= greeting.id;
  }
  if (firstId)
    await tx.update(conversations).set({ activeLeafId: firstId }).where(eq(conversations.id, chat.id));
}
