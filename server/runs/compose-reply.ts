import { API } from "../conversations/conversation.ts";
import { keepsSecrets } from "../stories/level-of-run.ts";
import type { Aside } from "../structure/aside.ts";
import { withFailures } from "../tools/references/explain-failures.ts";
import type { Enclosures } from "../tools/tool.ts";
import type { RunSetting } from "./load-run-setting.ts";
import type { Reply } from "./outbox.ts";
import { paceOf } from "./pacing/pace-of.ts";
import type { PreparedStep, PreparedTurn } from "./prepare-turn.ts";
import { effectsOf } from "./reply-state.ts";

interface Written {
  text: string;
  aside: Aside;
  enclosures: Enclosures;
  partial: boolean;
}

/** What the outbox gets of all that a model wrote and its tools enclosed. Undefined if nothing would show. */
export function composeReply(
  setting: RunSetting,
  turn: PreparedTurn,
  { people: mentionable, sources, context }: PreparedStep,
  { text, aside, enclosures: { note, completesLevel, ...enclosed }, partial }: Written,
): Reply | undefined {
  const { run, conversation, asSpeaker } = setting;
  const content = (run.kind === "impersonate" ? text : turn.scripts.rewriteReply(text)).trimEnd();
  // The web chat does both of these as it shows a reply.
  const isPlain = conversation.platformId !== null || conversation.platform === API;
  const visible = isPlain ? turn.scripts.hideInReply(content) : null;
  const speaksForItself = enclosed.expression || enclosed.imageIds || enclosed.reactions;
  if (!(visible ?? content).trim() && !speaksForItself) return undefined;

  const failures = [...turn.references, ...turn.unread];
  const shown = isPlain ? (withFailures(visible ?? content, failures) ?? visible) : null;
  const paced = paceOf(setting, shown ?? content);
  const effects = { ...effectsOf(turn.state, context), note, completesLevel };
  const details = keepsSecrets(setting) ? { ...aside, thoughts: undefined } : aside;
  return { ...enclosed, details, content, shown, partial, mentionable, sources, asSpeaker, paced, effects };
}
