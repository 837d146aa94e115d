import { chanceOf } from "./chance.ts";

/** The first speaks as the bot, and the others through webhooks. */
export const PERSONAS = ["Alder", "Moss", "Fern"] as const;
export type PersonaName = (typeof PERSONAS)[number];
export const [MAIN] = PERSONAS;

export interface Room {
  server: number;
  kind: "channel" | "thread" | "dm";
}

/** `slow` takes seconds to write, and so is edited as it grows. `long` is slow too, and takes three messages. */
export type Shape = "quick" | "slow" | "long";

export interface Question {
  number: number;
  atMs: number;
  room: number;
  /** Which of the room's people asks. */
  person: number;
  calls: PersonaName[];
  shape: Shape;
  needsApproval: boolean;
  /** In a run with faults, every model refuses it. */
  doomed: boolean;
}

export const PEOPLE_IN_A_CHANNEL = 8;

const ROOMS_OF_A_SERVER = [
  "channel",
  "channel",
  "channel",
  "channel",
  "thread",
  "thread",
  "dm",
  "dm",
] as const;
const times = <T>(count: number, item: T) => Array.from({ length: count }, () => item);

export interface Load {
  seed: number;
  messages: number;
  perSecond: number;
  servers: number;
}

/** Who asks what, where and when. */
export function planQuestions({ seed, messages, perSecond, servers }: Load) {
  const chance = chanceOf(seed);
  const rooms: Room[] = times(servers, 0).flatMap((_, server) =>
    ROOMS_OF_A_SERVER.map((kind) => ({ server, kind })),
  );
  const nextRoom = chance.deck([...rooms.keys()]);
  const nextShape = chance.deck<Shape>([...times<Shape>(7, "quick"), "slow", "slow", "long"]);
  const nextBurst = chance.deck([...times(11, 1), 4]);
  const nextApproval = chance.deck([...times(19, false), true]);
  const nextDoom = chance.deck([...times(99, false), true]);
  const nextCalls = chance.deck<PersonaName[]>([
    ...times<PersonaName[]>(4, [MAIN]),
    ...times<PersonaName[]>(2, ["Moss"]),
    ...times<PersonaName[]>(2, ["Fern"]),
    [MAIN, "Moss"],
    ["Fern", "Moss"],
  ]);

  const questions: Question[] = [];
  while (questions.length < messages) {
    const [room, atMs] = [nextRoom(), (questions.length * 1000) / perSecond];
    const isDirect = rooms[room]?.kind === "dm";
    for (let left = Math.min(nextBurst(), messages - questions.length); left > 0; left--) {
      const needsApproval = !isDirect && nextApproval();
      const calls = isDirect ? [MAIN] : nextCalls();
      questions.push({
        number: questions.length + 1,
        atMs,
        room,
        person: isDirect ? 0 : chance.below(PEOPLE_IN_A_CHANNEL),
        calls,
        shape: nextShape(),
        needsApproval,
        doomed: nextDoom(),
      });
    }
  }
  return { rooms, questions };
}

export type Plan = ReturnType<typeof planQuestions>;
