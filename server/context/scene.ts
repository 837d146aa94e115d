import { checkDates } from "./check-dates.ts";
import { type Calendar, calendarOf, type Day } from "./history/calendar.ts";
import { type Handles, handlesOf } from "./history/handles.ts";
import { type HistoryWindow, historyWindow } from "./history/window.ts";
import { withheldImages } from "./history/withheld-images.ts";
import type { Author, ContextConversation, ContextInput, ToolDefinition, World } from "./input.ts";
import { type Cast, castOf } from "./text/cast.ts";

/** The input, with what several contributors need worked out once. */
export interface Scene {
  input: ContextInput;
  now: Date;
  countTokens: World["countTokens"];
  conversation: ContextConversation;
  isGroup: boolean;
  window: HistoryWindow;
  handles: Map<string, Handles>;
  cast: Cast;
  /** The person being answered, or written for. */
  user: Pick<Author, "id" | "name"> | undefined;
  calendar: Calendar;
  today: Day;
  /** Those that this turn is offered. */
  tools: ToolDefinition[];
}

export function setScene(input: ContextInput, world: World): Scene {
  checkDates(input, world);
  const window = historyWindow(input);
  const people = window.messages
    .map((message) => message.author)
    .filter((author) => author.kind === "person");
  const alone = people.every((person) => person.id === people[0]?.id);
  const conversation = input.conversation ?? { kind: alone ? "web" : "channel" };
  const isGroup = conversation.kind === "channel" || conversation.kind === "thread";
  const calendar = calendarOf(input.timeZone || "UTC");
  const tools = input.model?.supportsTools === false ? [] : (input.tools ?? []);
  const cast = castOf(input, window, isGroup);
  return {
    input,
    now: world.now,
    countTokens: world.countTokens,
    conversation,
    isGroup,
    window,
    handles: handlesOf(window.messages, withheldImages(window, cast, input.model?.vision)),
    cast,
    user: input.impersonate ?? people.at(-1) ?? input.participants?.[0],
    calendar,
    today: calendar.dayOf(world.now),
    tools: tools.filter((tool) => input.allowedTools?.includes(tool.name) ?? true),
  };
}
