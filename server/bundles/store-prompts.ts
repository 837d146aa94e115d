import { and, eq } from "drizzle-orm";
import { conversations, schedules } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import { savePrompt } from "../schedules/edit-schedules.ts";
import { describeCron } from "../schedules/times.ts";
import { STANDING } from "../schedules/which-schedules.ts";
import { placeName } from "../spaces/channel-path.ts";
import { excerpt } from "../text.ts";
import type { BundleJob } from "./bundle-job.ts";

/** Call it last, because whether a persona may speak in a place depends on the settings. */
export async function storePrompts(job: BundleJob) {
  const { tx, space, bundle, places } = job;
  for (const item of bundle.prompts) {
    const subject = `Recurring prompt “${excerpt(item.text, 60)}”`;
    const [place, personaId] = [places.pairOf(item.channelId), job.personaIds.get(item.personaId)];
    if (!place || !personaId) {
      job.step("skipped", subject, place ? "Its persona is not in the file." : places.whyNot(item.channelId));
      continue;
    }
    const there = await tx
      .select({ id: schedules.id, text: schedules.text, cron: schedules.cron, timeZone: schedules.timeZone })
      .from(schedules)
      .innerJoin(conversations, eq(conversations.id, schedules.conversationId))
      .where(
        and(
          eq(schedules.kind, "prompt"),
          eq(schedules.personaId, personaId),
          eq(conversations.channelId, place.id),
          STANDING,
        ),
      );
    const isAt = (row: (typeof there)[number], { cron, timeZone }: typeof item) =>
      row.cron === cron && row.timeZone === timeZone;
    if (there.some((row) => row.text === item.text && isAt(row, item))) {
      job.step("same", subject);
      continue;
    }
    // One that was reworded or moved to another time since, unless the file holds it like that too.
    const row = there.find(
      (row) =>
        (row.text === item.text || isAt(row, item)) &&
        !bundle.prompts.some((other) => other.text === row.text && isAt(row, other)),
    );
    if (row && !job.options.replace) {
      job.step("kept", subject, "The server has it with other words, or at another time.");
      continue;
    }
    try {
      await savePrompt(
        job.caller,
        { spaceId: space.id, id: row?.id, prompt: { ...item, channelId: place.id, personaId } },
        tx,
      );
      job.step(
        row ? "changed" : "added",
        subject,
        `${describeCron(item.cron)} (${item.timeZone}), in ${placeName(place)}.`,
      );
    } catch (error) {
      if (!(error instanceof TroupeError)) throw error;
      job.step("skipped", subject, error.message);
    }
  }
}
