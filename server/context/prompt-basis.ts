import { messageKey } from "./contributors/messages.ts";
import type { PromptBasis } from "./item.ts";
import type { Scene } from "./scene.ts";
import { digest } from "./text/digest.ts";

export function promptBasis(
  { input, window, today, calendar, tools, rewritten }: Scene,
  droppedItems: number,
): PromptBasis {
  const definitions = tools.map(({ name, description, inputSchema }) => [name, description, inputSchema]);
  const blanked = window.messages.filter(
    (message) =>
      rewritten.scripted.get(message)?.scripts.length && message.text && !rewritten.textOf(message).trim(),
  );
  return {
    windowStart: window.start,
    droppedItems,
    day: today.date,
    toolNames: tools.map((tool) => tool.name),
    toolsDigest: digest(JSON.stringify(definitions)),
    personaDigest: digest(input.persona.id ?? input.persona.name),
    historySize: window.size,
    timeZone: calendar.timeZone,
    ...(blanked.length > 0 && { blanked: blanked.map(messageKey) }),
  };
}
