import type { FakeModel, RecordedRequest, Reply } from "../fakes/models/index.ts";
import type { Chance } from "./chance.ts";
import { type Generation, wordOf } from "./evidence.ts";
import type { Question } from "./plan.ts";

export const MODEL_MISHAPS = ["429", "500", "cut stream", "no answer"] as const;
export type ModelMishap = (typeof MODEL_MISHAPS)[number];

const SHAPES = {
  quick: { chunks: 2, words: 6, gapMs: 0 },
  slow: { chunks: 10, words: 4, gapMs: 300 },
  long: { chunks: 15, words: 28, gapMs: 270 },
};

export const tagOf = (question: number) => `(no. ${question})`;
export const promptOf = (persona: string) => `Your part is ${persona}.`;

interface Scripting {
  questions: Question[];
  chance: Chance;
  oneIn: number;
  mishaps: readonly ModelMishap[];
}

/** Has the fake model answer each question in words that it never uses again, and keeps a list of what it wrote. */
export function scriptModel(model: FakeModel, { questions, chance, oneIn, mishaps }: Scripting) {
  const generations: Generation[] = [];
  const writing = new Map<Generation, RecordedRequest>();
  const nextMishap = chance.deck([...mishaps, ...Array<undefined>(mishaps.length * (oneIn - 1))]);

  model.defaultReply = (request): Reply => {
    // A thousand prompts are more than a run needs to keep.
    model.requests.length = 0;
    const said = request.messages.findLast(({ role }) => role === "user")?.text ?? "";
    const question = questions[Number([...said.matchAll(/\(no\. (\d+)\)/g)].at(-1)?.[1]) - 1];
    const persona = /Your part is (\w+)\./.exec(request.system)?.[1];
    // Such as a summary.
    if (!question || !persona || !request.stream) return "Nothing to note.";

    const id = generations.length;
    const { chunks: count, words, gapMs } = SHAPES[question.shape];
    const asksFirst = question.needsApproval && request.toolResults.length === 0;
    const chunks = Array.from({ length: asksFirst ? 0 : count }, (_, chunk) =>
      Array.from({ length: words }, (_, word) => `${wordOf(id, chunk * words + word)} `).join(""),
    );
    const mishap = mishaps.length === 0 ? undefined : question.doomed ? "refusal" : nextMishap();
    const text = chunks.join("").trim();
    const generation = { id, question: question.number, persona, text, startedAt: Date.now(), mishap };
    generations.push(generation);
    writing.set(generation, request);
    void request.closed.then(() => writing.delete(generation));

    if (mishap === "429") return { status: 429, retryAfter: 1 };
    if (mishap === "500") return { status: 500 };
    if (mishap === "refusal") return { status: 400, message: "The request is not acceptable." };
    if (mishap === "no answer") return { ending: "silence" };
    if (mishap === "cut stream") return { chunks: chunks.slice(0, count * 0.7), gapMs, ending: "cut" };
    return { chunks, gapMs, calls: asksFirst ? [{ name: "roll_dice", input: { dice: "1d6" } }] : undefined };
  };
  return { generations, writing };
}

export type ScriptedModel = ReturnType<typeof scriptModel>;
