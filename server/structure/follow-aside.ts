import { WEB } from "../conversations/conversation.ts";
import { avatarUrl } from "../files/avatars.ts";
import { loadRunSetting } from "../runs/load-run-setting.ts";
import type { Run } from "../runs/run-state.ts";
import { type TapeEntry, textOnTape } from "../runs/tape.ts";
import type { Services } from "../services.ts";
import { keepsSecrets } from "../stories/level-of-run.ts";
import type { LiveAside } from "./live-aside.ts";

const NOTHING: LiveAside = { mood: null, faceUrl: null, thoughts: { at: 0, text: "" } };

const lengthOf = ({ thoughts }: LiveAside) => thoughts.at + thoughts.text.length;

/** Returns a function that reads a run's new tape entries, and resolves with the aside if they changed it. */
export function followAside(services: Services) {
  let [known, knownAttempt] = [NOTHING, 0];
  let shows: boolean | undefined;

  return async (run: Run, entries: TapeEntry[], attempt: number) => {
    const own = entries.filter((entry) => entry.attempt === attempt);
    const restart = own.findLastIndex(({ type }) => type === "restart");
    const felt = own.slice(restart + 1).findLast((entry) => entry.type === "mood")?.data;
    const thought = textOnTape(entries, attempt, "reasoning");
    if (thought) shows ??= await showsThoughts(services, run);

    const before = restart !== -1 || attempt !== knownAttempt ? NOTHING : known;
    const now = {
      ...before,
      ...(felt && { mood: felt.mood, faceUrl: avatarUrl(felt.faceId ?? null) }),
      thoughts: { at: lengthOf(before), text: shows ? thought : "" },
    };
    const changed = now.mood !== known.mood || now.thoughts.text !== "" || now.thoughts.at < lengthOf(known);
    [known, knownAttempt] = [now, attempt];
    return changed ? now : undefined;
  };
}

/** A platform's thoughts go where its settings send them, and not to whoever follows the run. */
async function showsThoughts(services: Services, run: Run) {
  const setting = await loadRunSetting(services, run);
  const isWebReply = setting.conversation.platform === WEB && run.kind !== "impersonate";
  return isWebReply && setting.cascade.values.showThoughts && !keepsSecrets(setting);
}
