import { setTimeout as sleep } from "node:timers/promises";
import { type ContextPersona, countTokens } from "../../../server/context/index.ts";
import type { RecordedRequest } from "../../fakes/models/index.ts";
import { anthropicCache } from "../anthropic-cache.ts";
import type { ChatTurn } from "../group-chat.ts";
import { STARTER } from "../personas.ts";
import { KINDS, startMeasured } from "./contenders.ts";
import { setStage } from "./stage.ts";

/** Anthropic's wire format as the simulation takes it. The tools come first in its prefix. */
function asPrompt({ body: { tools = [], system = [], messages } }: RecordedRequest) {
  const part = ({ text, cache_control: cacheControl }) => ({
    type: "text",
    text,
    providerOptions: { anthropic: { cacheControl } },
  });
  const definitions = tools.map(({ cache_control, ...tool }) => ({
    text: JSON.stringify(tool),
    cache_control,
  }));
  return {
    instructions: [{ role: "system", content: [...definitions, ...system].map(part) }],
    messages: messages.map(({ role, content }) => ({ role, content: content.map(part) })),
  };
}

/**
 * Plays a chat on Discord, with tools, recall, notes and summaries on, and returns the share of its replies' input
 * that Anthropic's rules would read from cache. The cache runs on the chat's own clock, so its lulls count.
 */
export async function cacheShare(chat: readonly ChatTurn[], persona: ContextPersona) {
  await using stack = new AsyncDisposableStack();
  const stage = await setStage(stack, { format: "anthropic", models: ["claude-sonnet-4-6"] });
  const { discord, general, model, talk } = stage;
  const env = { TROUPE_MODEL_PROVIDER: "anthropic", TROUPE_MODEL_KEY: "any-key" };
  const { api, spaceId } = await startMeasured(stack, stage, { kind: KINDS[0], env });
  if (persona !== STARTER) {
    const { id } = await api.personas.create.mutate({
      spaceId,
      persona: { name: persona.name, prompt: persona.prompt },
    });
    await api.settings.update.mutate({ scope: { spaceId }, set: { personaId: id } });
  }

  const people = new Map<string, ReturnType<typeof discord.addPerson>>();
  const send = anthropicCache(countTokens);
  const sum = { read: 0, total: 0 };
  let said = 0;
  for (const [turn, { messages, now }] of chat.entries()) {
    const answer = chat[turn + 1]?.messages[messages.length]?.text ?? talk.reply();
    // A summary is asked for without streaming.
    model.defaultReply = (request) => {
      if (!request.stream) return [talk.reply(), talk.reply(), talk.reply()].join(" ");
      const { read, total } = send(asPrompt(request), now.getTime());
      sum.read += read;
      sum.total += total;
      return answer;
    };
    for (const message of messages.slice(said)) {
      const { name } = message.author;
      const person = people.get(name) ?? discord.addPerson(name);
      people.set(name, person);
      if (message === messages.at(-1)) await stage.converse(general, person, message.text);
      else person.say(general, message.text);
    }
    said = messages.length + 1;
    await sleep(50);
  }
  return sum.read / sum.total;
}
