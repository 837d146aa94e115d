import type { TapeRecorder } from "../runs/tape-recorder.ts";
import type { Aside } from "./aside.ts";

/** Returns a function that puts a step's mood and monologue on the tape as they arrive. There, a thought is reasoning. */
export function tapeAside(tape: TapeRecorder) {
  let [thought, felt] = ["", ""];
  return ({ thoughts, mood, faceId }: Aside, reasoned: boolean) => {
    const texts = Object.values(thoughts?.fields ?? {}).filter((value) => typeof value === "string");
    const now = texts.join("\n\n");
    if (now.length > thought.length && now.startsWith(thought)) {
      tape.delta("reasoning", (reasoned && !thought ? "\n\n" : "") + now.slice(thought.length));
      thought = now;
    }
    if (mood && mood !== felt) tape.record({ type: "mood", data: { mood, faceId } });
    felt = mood ?? felt;
  };
}
