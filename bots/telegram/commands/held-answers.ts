import type { OutgoingPart } from "../../../server/runs/platform.ts";

const KEPT_MS = 10 * 60_000;
const MAX_KEPT = 200;

export type Answer = Pick<OutgoingPart, "text" | "file">;

export type HeldAnswers = ReturnType<typeof holdAnswers>;

/** A bot may not write first, so a private answer waits a while for its person to open the chat. */
export function holdAnswers() {
  let held: { userId: number; answer: Answer; until: number }[] = [];
  const current = () => held.filter(({ until }) => until > Date.now());

  return {
    keep(userId: number, answer: Answer) {
      held = [...current().slice(1 - MAX_KEPT), { userId, answer, until: Date.now() + KEPT_MS }];
    },
    take(userId: number) {
      const { theirs = [], others = [] } = Object.groupBy(current(), (one) =>
        one.userId === userId ? "theirs" : "others",
      );
      held = others;
      return theirs.map(({ answer }) => answer);
    },
  };
}
