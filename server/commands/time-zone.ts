import { TroupeError } from "../errors.ts";
import type { Suggestion } from "../runs/platform-commands.ts";
import { findTimeZone, timeZonesLike } from "../schedules/find-time-zone.ts";
import { getOwnTimeZone, setOwnTimeZone } from "../schedules/own-time-zone.ts";
import { describeMoment } from "../schedules/times.ts";
import { type Handler, plain } from "./command.ts";

export const timezone: Handler = async (invocation, { zone }) => {
  if (zone) {
    const timeZone = zone.toLowerCase() === "none" ? null : findTimeZone(zone);
    if (timeZone === undefined) {
      throw new TroupeError(
        "invalid",
        "Troupe knows no such time zone. Name a large city near you, such as Berlin or Kuala Lumpur.",
      );
    }
    await setOwnTimeZone(invocation, { timeZone, unlessSet: false });
  }
  const { timeZone } = await getOwnTimeZone(invocation);
  const now = plain(describeMoment(new Date(), timeZone ?? invocation.cascade.values.timeZone));
  return {
    text: timeZone
      ? `For you it is ${now}. Personas know that, and your reminders follow it. \`/timezone none\` goes back to the server's.`
      : `You have the server's time: ${now}. Give \`/timezone\` with a large city near you to set your own.`,
  };
};

export const suggestTimeZones = (typed: string): Suggestion[] =>
  timeZonesLike(typed)
    .slice(0, 25)
    .map((zone) => ({ value: zone, label: zone.replaceAll("_", " ") }));
