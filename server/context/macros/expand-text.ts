import { calendarOf } from "../history/calendar.ts";
import type { ContextPersona, Variables, World } from "../input.ts";
import { macroEngine } from "./macro-engine.ts";

export interface TextSetting {
  persona: ContextPersona;
  userName: string;
  variables?: Partial<Variables>;
  /** Seeds `{{pick}}`. Pass the conversation's id. */
  seed?: string;
  timeZone?: string | null;
}

/** Expands one text outside a build, such as a greeting. Macros that tell of messages yield nothing. */
export function expandText(
  text: string,
  { persona, userName, variables, seed, timeZone }: TextSetting,
  { now, random }: Pick<World, "now" | "random">,
): { text: string; variables: Variables } {
  const zone = timeZone ? calendarOf(timeZone).timeZone : "UTC";
  const engine = macroEngine({
    persona,
    user: { name: userName },
    variables,
    seed,
    timeZone: zone,
    now,
    random,
  });
  return { text: engine.expand(text).text.toWellFormed(), variables: engine.store.result().variables };
}
