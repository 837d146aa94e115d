import type { PromptBasis } from "./item.ts";
import type { Scene } from "./scene.ts";
import { digest } from "./text/digest.ts";

export function promptBasis(
  { input, window, today, calendar, tools }: Scene,
  droppedItems: number,
): PromptBasis {
  const definitions = tools.map(({ name, description, inputSchema }) => [name, description, inputSchema]);
  return {
    windowStart: window.start,
    droppedItems,
    day: today.date,
    toolNames: tools.map((tool) => tool.name),
    toolsDigest: digest(JSON.stringify(definitions)),
    personaDigest: digest(input.persona.id ?? input.persona.name),
    historySize: window.size,
    timeZone: calendar.timeZone,
  };
}
