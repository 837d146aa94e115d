import { describeDay } from "../history/calendar.ts";
import type { ContextMessage } from "../input.ts";
import { type Draft, draft, mergeSources, type ToolRound } from "../item.ts";
import { speakerLabels } from "../preset/speaker-labels.ts";
import type { Scene } from "../scene.ts";
import { asData, defuse, quoted } from "../text/as-data.ts";
import { personIdsOf } from "./participants.ts";

const EXCERPT_LENGTH = 60;

export function messages(scene: Scene): Draft[] {
  const { window, calendar, today, cast, input } = scene;
  const items: Draft[] = [];
  const earlier = new Map<string, ContextMessage>();
  let latestDay: number | undefined;

  for (const message of window.messages) {
    const rounds = cast.isOwn(message.author)
      ? toolRounds(message.toolRounds, message.author.id, message)
      : [];
    const own = [...rounds, ...spoken(scene, message, earlier.get(message.replyTo ?? "") ?? message.answers)];
    if (own.length === 0) continue;
    earlier.set(message.id, message);

    const day = message.sentAt && calendar.dayOf(message.sentAt);
    // Days only go forward: the trigger may be a little older than the replies before it.
    if (day && (latestDay === undefined || day.number > latestDay)) {
      if (latestDay !== undefined || day.number < today.number) {
        items.push(draft("DATE_SPACER", describeDay(day, today), { key: `date:${day.date}` }));
      }
      latestDay = day.number;
    }
    items.push(...own);
  }
  return [...items, ...toolRounds(input.toolRounds, input.persona.id ?? "persona", window.trigger, "turn")];
}

function spoken(scene: Scene, message: ContextMessage, repliedTo: ContextMessage | undefined): Draft[] {
  const { author, mentions = [] } = message;
  const media = scene.handles.get(message.id)?.media ?? [];
  const isTrigger = message === scene.window.trigger;
  const readable = scene.rewritten.textOf(message);
  const silent = readable.trim() === "" && media.length === 0;
  if (silent && !isTrigger) return [];

  const text = silent ? "(no text)" : readable;
  const mentioned = mentions.filter(({ kind }) => kind === "person").map(({ id }) => id);
  const sources = mergeSources([
    { messageIds: [message.id], personIds: [...personIdsOf(author), ...mentioned] },
    scene.rewritten.sources,
  ]);
  const scripted = scene.rewritten.scripted.get(message);
  const common = {
    key: messageKey(message),
    sources,
    ...(media.length > 0 && { media }),
    ...(scripted && { scripted }),
  };

  if (author.kind === "system") return [draft("DIALOGUE_MESSAGE", asData(text), common)];
  // The persona's own messages carry no label unless a preset asks, or the model would learn to write one.
  if (scene.cast.isOwn(author)) {
    const own = speakerLabels(scene).own ? `${scene.input.persona.name}: ` : "";
    return [
      draft("DIALOGUE_MESSAGE", own + defuse(text).trim(), {
        ...common,
        role: "assistant",
        speakerId: author.id,
      }),
    ];
  }
  const excerpted = repliedTo && { messageIds: [repliedTo.id], personIds: personIdsOf(repliedTo.author) };
  return [
    draft("DIALOGUE_MESSAGE", `${label(scene, message, repliedTo)}${asData(text)}`.trimEnd(), {
      ...common,
      role: "user",
      speakerId: author.id,
      sources: mergeSources([sources, excerpted]),
    }),
  ];
}

export function messageKey(message: ContextMessage): string {
  return `message:${message.id}`;
}

/** `[ref_7] Ada (replying to Bo, "see you at…"): `. A handle is of use only to a tool, so it comes with tools. */
function label(scene: Scene, message: ContextMessage, repliedTo: ContextMessage | undefined): string {
  const handle = scene.tools.length > 0 ? `[${scene.handles.get(message.id)?.ref}] ` : "";
  const speaker = handle + scene.cast.nameOf(message.author);
  const unnamed = message.author.id === scene.user?.id && !speakerLabels(scene).user;
  if (!message.replyTo) return unnamed ? handle : `${speaker}: `;
  if (!repliedTo || repliedTo.author.kind === "system")
    return `${speaker} (replying to an earlier message): `;
  const name = scene.cast.isOwn(repliedTo.author)
    ? scene.input.persona.name
    : scene.cast.nameOf(repliedTo.author);
  return `${speaker} (replying to ${name}, ${quoted(scene.rewritten.textOf(repliedTo), EXCERPT_LENGTH)}): `;
}

function toolRounds(
  rounds: readonly ToolRound[] = [],
  speakerId: string,
  source: ContextMessage | undefined,
  owner = source?.id,
): Draft[] {
  return rounds
    .filter((round) => round.calls.length > 0)
    .map((round, index) =>
      draft("DIALOGUE_TOOL_ROUND", round.text?.trim() ?? "", {
        key: `tools:${owner}:${index}`,
        role: "assistant",
        speakerId,
        toolCalls: round.calls.map((call) => ({ ...call, output: defuse(call.output) })),
        sources: mergeSources([{ messageIds: source ? [source.id] : [] }, round.sources]),
      }),
    );
}
