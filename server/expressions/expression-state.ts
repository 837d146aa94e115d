import { withinCap } from "../context/contributors/expressions.ts";
import { countTokens } from "../context/index.ts";
import type { NamedExpression } from "./collection.ts";
import { hasPicture, isUsable, maySend } from "./eligibility.ts";
import { toExpression } from "./load-expressions.ts";

export interface ExpressionState {
  /** With `limited`, some personas can send it and others cannot. */
  code: "ready" | "limited" | "off" | "unavailable" | "rejected" | "no_persona" | "past_cap";
  /** Why it cannot be sent, or not everywhere, and the remedy. */
  reason: string | null;
}

interface Surroundings {
  /** Null in a space that has only the web chat. */
  platform: { id: string; label: string } | null;
  personas: { id: string; name: string }[];
}

const MAKE_ROOM = "Turn others off or shorten their descriptions to make room.";

/** Returns the function that tells the state of each of `rows`, by what each persona's prompt would list. */
export function judgeStates(
  collection: "stickers" | "emojis",
  rows: NamedExpression[],
  around: Surroundings,
) {
  const platform = around.platform?.id ?? "web";
  const label = around.platform?.label ?? "The platform";
  // Most personas are offered the same ones, and counting tokens for each of hundreds would be slow.
  const lists = new Map<string, Set<string>>();
  const prompts = around.personas.map((persona) => {
    const offered = rows.filter((row) => maySend(row, { platform, personaId: persona.id }));
    const key = offered.map(({ callName }) => callName).join("\n");
    const listed =
      lists.get(key) ??
      new Set(withinCap(collection, offered.map(toExpression), countTokens).map(({ name }) => name));
    lists.set(key, listed);
    return { persona, offered: new Set(offered), listed };
  });

  return (row: NamedExpression): ExpressionState => {
    if (!isUsable(row)) {
      if (!row.enabled) return { code: "off", reason: "An admin turned it off." };
      if (row.unavailable !== null) return { code: "unavailable", reason: row.unavailable };
      return { code: "rejected", reason: row.rejection };
    }
    const allowed = prompts.filter(({ offered }) => offered.has(row));
    if (allowed.length === 0) {
      return {
        code: "no_persona",
        reason: "None of this server's personas may use it. Pick one, or open it to all.",
      };
    }
    const untold = allowed
      .filter(({ listed }) => !listed.has(row.callName))
      .map(({ persona }) => persona.name);
    if (untold.length === allowed.length) {
      return {
        code: "past_cap",
        reason: `The prompt's list is full, so no persona is told of it. ${MAKE_ROOM}`,
      };
    }
    if (untold.length > 0) {
      return { code: "limited", reason: `The prompt's list is full for ${untold.join(", ")}. ${MAKE_ROOM}` };
    }
    if (row.kind === "sticker" && !hasPicture(row)) {
      const cause = row.pictureProblem ?? `${label} has no picture of it.`;
      return {
        code: "limited",
        reason: `${cause} Only the main persona can send it, and not in the web chat.`,
      };
    }
    return { code: "ready", reason: null };
  };
}
