import type { PacedReply } from "../../../db/schema/index.ts";
import { API } from "../../conversations/conversation.ts";
import type { RunSetting } from "../load-run-setting.ts";
import { planPace, readingTime } from "./plan-pace.ts";

type Paceable = Pick<RunSetting, "run" | "persona" | "trigger" | "conversation">;

/** Whoever presses a button, says "stop", asks the guide or calls the API waits for an answer, and not for a performance. */
export const isPaced = ({ run, persona, conversation }: Paceable) =>
  persona.pacing.enabled &&
  run.kind === "normal" &&
  !run.acknowledgesStop &&
  !conversation.laneOf &&
  conversation.platform !== API;

/** The plan for a reply's text, if its persona has a pace. */
export const paceOf = (setting: Paceable, text: string): PacedReply | null =>
  isPaced(setting)
    ? { ...planPace(setting.trigger.content, text, setting.persona.pacing.scale), sent: 0 }
    : null;

/** How much longer a persona is seen to read, and not to type. */
export function stillReadingMs(setting: Paceable) {
  if (!isPaced(setting)) return 0;
  const { run, trigger, persona } = setting;
  return Math.max(
    0,
    run.createdAt.getTime() + readingTime(trigger.content, persona.pacing.scale) - Date.now(),
  );
}
