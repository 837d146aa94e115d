import { stripSpeakerLabel } from "../context/index.ts";
import { storePrompt } from "../inspector/store-prompt.ts";
import { logFailure } from "../log-failure.ts";
import { generate } from "../models/generate.ts";
import type { Services } from "../services.ts";
import { storable } from "../text.ts";
import type { PreparedTurn } from "./prepare-turn.ts";
import type { Run } from "./run-state.ts";
import type { TapeRecorder } from "./tape-recorder.ts";

/** Calls the model and puts what it does on the tape. The returned text is the reply as people should see it. */
export async function streamReply(
  services: Services,
  run: Run,
  turn: PreparedTurn,
  tape: TapeRecorder,
  signal: AbortSignal,
) {
  const { target, context, items, images, sources } = turn;
  let [written, shown] = ["", ""];
  let storing: Promise<void> | undefined;

  const visible = (text: string, streaming: boolean) =>
    storable(stripSpeakerLabel(text, context.speakerName, { streaming }));

  function show(text: string) {
    if (text.length <= shown.length || !text.startsWith(shown)) return;
    tape.delta("text", text.slice(shown.length));
    shown = text;
    services.drafts.set(run.id, { attempt: run.attempt, text });
  }

  try {
    const generation = await generate({
      target,
      items,
      images,
      stream: true,
      signal,
      onEvent(event) {
        if (event.type === "request") {
          tape.record(
            { type: "request", data: { model: target.modelId, tokens: context.budget.used } },
            sources,
          );
          // Beside the call and not before it: a reply neither waits for its record nor fails with it.
          storing = storePrompt(services.db, run, { items, context, images, request: event }).catch((error) =>
            logFailure(services.log, "Storing a prompt", error),
          );
        } else if (event.type === "reasoning") tape.delta("reasoning", storable(event.text));
        else {
          written += event.text;
          // Half of an emoji waits for its other half.
          if (!/[\ud800-\udbff]$/.test(event.text)) show(visible(written, true));
        }
      },
    });
    // This can be less than was streamed: some models reveal only afterwards that they had been thinking aloud.
    const text = visible(generation.text, false).trimEnd();
    show(text);
    tape.record({
      type: "generated",
      data: { finishReason: generation.finishReason, usage: generation.usage },
    });
    return { ...generation, text };
  } finally {
    await storing;
  }
}
