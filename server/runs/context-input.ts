import type { ContextInput, ContextPersona, World } from "../context/index.ts";
import { countTokens } from "../context/index.ts";
import type { ModelTarget } from "../models/model-target.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { isAgeRestricted } from "../spaces/channel-path.ts";

/** All of a prompt's input but its messages. Runs and previews both come through here, so they cannot differ. */
export function contextInput(
  { space, path, values }: Pick<Cascade, "space" | "path" | "values">,
  persona: ContextPersona,
  model: Pick<ModelTarget, "contextWindow" | "maxOutputTokens" | "vision">,
  privateKind: "direct" | "web",
): Omit<ContextInput, "messages"> {
  const { systemPrompt, channelPrompt, serverNote, channelNote, contentInstruction, historySize, timeZone } =
    values;
  const { id, name, prompt, attributes, sampleDialogues, contextNote } = persona;
  const { contextWindow, maxOutputTokens, vision } = model;
  const place = path.at(-1);
  return {
    persona: { id, name, prompt, attributes, sampleDialogues, contextNote },
    model: { contextWindow, maxOutputTokens, vision },
    systemPrompt,
    channelPrompt,
    serverNote,
    channelNote,
    contentInstruction,
    historySize,
    timeZone,
    server: space?.platform ? { name: space.name, description: space.description } : null,
    conversation: place
      ? {
          kind: place.kind === "thread" ? "thread" : "channel",
          name: place.name,
          topic: place.topic,
          ageRestricted: isAgeRestricted(path),
        }
      : { kind: privateKind },
  };
}

export const realWorld = (): World => ({ now: new Date(), random: Math.random, countTokens });
