import { SendFaults } from "../send-faults.ts";
import { type RefusalName, rateLimited, refusal } from "./refusal.ts";
import type { Interference } from "./rest.ts";

const REFUSALS = { failure: (reason: RefusalName = "serverError") => refusal(reason), rateLimited };

export function createFaults() {
  let interference: Interference = (_, act) => act();
  return {
    /** From now on every request goes through this. */
    interfere(given: Interference) {
      interference = given;
    },
    throughInterference: ((request, act) => interference(request, act)) satisfies Interference,
    /** Sends by the bot and through webhooks alike. */
    nextSend: new SendFaults(REFUSALS),
    nextEdit: new SendFaults(REFUSALS),
    /** Changes of a webhook's avatar. */
    nextAvatar: new SendFaults(REFUSALS),
    /** Replacements of the bot's commands. */
    nextCommandSync: new SendFaults(REFUSALS),
    /** First responses to a command. */
    nextAcknowledgement: new SendFaults(REFUSALS),
  };
}

export type Faults = ReturnType<typeof createFaults>;
