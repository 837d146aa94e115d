import { mergeSources } from "../../context/item.ts";
import { callTool } from "../call-tool.ts";
import type { Offer, ToolContext } from "../tool.ts";
import { type LoggedRound, logOutput } from "./call-log.ts";
import { keepImages } from "./keep-images.ts";

/**
 * Runs the calls of the last round that have no result yet, in order, and fills their results in. It stops at one
 * that needs an approval and returns the request.
 */
export async function runRound(
  offers: readonly Offer[],
  rounds: readonly LoggedRound[],
  context: ToolContext,
) {
  const { services, setting, tape, enclosures, signal } = context;
  const all = rounds.flatMap(({ calls }) => calls);
  for (const [index, logged] of all.entries()) {
    if (logged.output !== null) continue;
    const began = performance.now();
    const result = await callTool(offers, logged, all.slice(0, index), context);
    if ("ask" in result) return result.ask;

    const sources = mergeSources([logged.sources, result.sources]);
    const ofImages = result.images?.length ? `\n${await keepImages(result.images, sources, context)}` : "";
    const output = result.text + ofImages;
    const { name, input } = logged.call;
    const ms = Math.round(performance.now() - began);
    const data = { callId: logged.id, name, input: JSON.stringify(input), output, ms, failed: result.failed };
    tape.record({ type: "tool", data }, sources);
    // At shutdown the call stays open, for the next attempt to make again or to treat as in doubt.
    signal.throwIfAborted();
    Object.assign(logged, { output, sources });
    await logOutput(services.db, setting.run, logged, enclosures);
  }
  return undefined;
}
