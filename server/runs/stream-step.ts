import { stripSpeakerLabel } from "../context/index.ts";
import { storePrompt } from "../inspector/store-prompt.ts";
import { logFailure } from "../log-failure.ts";
import { type GenerationEvent, generate } from "../models/generate.ts";
import type { Services } from "../services.ts";
import { storable } from "../text.ts";
import type { PreparedStep } from "./prepare-turn.ts";
import type { Run } from "./run-state.ts";
import type { TapeRecorder } from "./tape-recorder.ts";

interface Streaming {
  run: Run;
  tape: TapeRecorder;
  signal: AbortSignal;
  followsTools: boolean;
  lastStep: boolean;
  stallSeconds?: number;
  watch(event: GenerationEvent): void;
  /** Gets all that this step has written so far. `reasoned`: the model has already set some reasoning apart. */
  onText(text: string, reasoned: boolean): void;
}

export type StreamedStep = Awaited<ReturnType<typeof streamStep>>;

/** Makes one call to the model and puts what it does on the tape. The returned text is as people should see it. */
export async function streamStep(services: Services, step: PreparedStep, streaming: Streaming) {
  const { run, tape, signal, followsTools, lastStep, stallSeconds, watch, onText } = streaming;
  const { target, context, items, images, sources, tools } = step;
  let [written, reasoned] = ["", false];
  let storing: Promise<void> | undefined;

  const visible = (text: string, streaming: boolean) =>
    storable(stripSpeakerLabel(text, context.speakerName, { streaming }));

  try {
    const generation = await generate({
      target,
      items,
      images,
      tools,
      lastStep,
      request: followsTools ? afterTools(step) : context.request,
      stream: true,
      stallSeconds,
      signal,
      onEvent(event) {
        watch(event);
        if (event.type === "request") {
          tape.record(
            { type: "request", data: { model: target.modelId, tokens: context.budget.used } },
            sources,
          );
          // Beside the call and not before it: a reply neither waits for its record nor fails with it.
          storing = storePrompt(services.db, run, { items, context, images, request: event }).catch((error) =>
            logFailure(services.log, "Storing a prompt", error),
          );
        } else if (event.type === "reasoning") {
          reasoned = true;
          tape.delta("reasoning", storable(event.text));
        } else {
          written += event.text;
          // Half of an emoji waits for its other half.
          if (!/[\ud800-\udbff]$/.test(event.text)) onText(visible(written, true), reasoned);
        }
      },
    });
    // This can be less than was streamed: some models reveal only afterwards that they had been thinking aloud.
    const text = visible(generation.text, false).trimEnd();
    onText(text, reasoned);
    tape.record({
      type: "generated",
      data: { finishReason: generation.finishReason, usage: generation.usage },
    });
    return { ...generation, text };
  } finally {
    await storing;
  }
}

/** The reply has begun, so it needs no prefill. Claude goes on thinking only if it gets its earlier thoughts back. */
function afterTools({ context: { request }, target }: PreparedStep) {
  const unthinking = target.provider.kind === "anthropic" && { reasoningEffort: undefined };
  return { ...request, prefill: undefined, samplers: { ...request.samplers, ...unthinking } };
}
