import { buildContext, buildTurn } from "../context/index.ts";
import { mergeSources } from "../context/item.ts";
import { backfill } from "../conversations/backfill.ts";
import { WEB } from "../conversations/conversation.ts";
import { TroupeError } from "../errors.ts";
import { loadModelTarget } from "../models/catalogue/load-catalogue.ts";
import type { Services } from "../services.ts";
import { contextInput, realWorld } from "./context-input.ts";
import { loadHistory, toContextMessages } from "./load-history.ts";
import { loadImages } from "./load-images.ts";
import type { RunSetting } from "./load-run-setting.ts";
import { PlatformError } from "./platform.ts";
import { describeSilence } from "./silence-reasons.ts";
import type { TapeRecorder } from "./tape-recorder.ts";

export type PreparedTurn = Awaited<ReturnType<typeof prepareTurn>>;

/** Does all of a run's reading, and hands plain values to the pure pipeline. */
export async function prepareTurn(
  services: Services,
  setting: RunSetting,
  tape: TapeRecorder,
  signal: AbortSignal,
) {
  const { conversation, persona, cascade, trigger } = setting;
  if (!cascade.values.modelId) throw new TroupeError("unavailable", describeSilence("no_model"));
  const target = await loadModelTarget(services, cascade.values.modelId);

  try {
    const messages = await backfill(services, setting, signal);
    if (messages > 0) tape.record({ type: "backfill", data: { messages } });
  } catch (error) {
    if (!(error instanceof PlatformError) || signal.aborted) throw error;
    tape.record({
      type: "warning",
      data: { problem: `Earlier messages could not be fetched. ${error.message}` },
    });
  }

  const history = await loadHistory(services.db, setting);
  const context = buildContext(
    {
      ...contextInput(cascade, persona, target, conversation.platform === WEB ? "web" : "direct"),
      messages: await toContextMessages(services.db, conversation.platform, history),
      triggerId: trigger.id,
    },
    realWorld(),
  );
  const items = buildTurn(context);
  return {
    target: { ...target, maxOutputTokens: context.budget.reservedForReply },
    context,
    items,
    images: target.vision
      ? await loadImages(services, { conversation, history, items }, tape, signal)
      : undefined,
    people: context.people.map(({ id, name }) => ({ personId: id, name })),
    sources: mergeSources(items.map((item) => item.sources)),
  };
}
