import { eq, sql } from "drizzle-orm";
import { expect } from "vitest";
import { outbox, summaries } from "../../db/schema/index.ts";
import { publish } from "../../server/events.ts";
import type { RecordedRequest } from "../fakes/models/wire-format.ts";
import { startTavern } from "./start-tavern.ts";

const level = (name: string) => ({
  title: `Title ${name}`,
  briefing: `Briefing ${name} for {{user}}`,
  instructions: `SECRET-${name}`,
  goal: `GOAL-${name}`,
  hints: name === "two" ? "" : `HINT-${name} about {{char}}`,
});

const isScheduled = eq(outbox.state, "scheduled");

export const isSummary = ({ prompt }: RecordedRequest) => prompt.includes("You keep the running summary");

/** Tavern with Sphinx, who has a story of three levels, and Owl, its guide. */
export async function startStory() {
  const t = await startTavern();
  const spaceId = t.tavernId;
  const guideId = await t.addPersona("Owl", []);
  const storyline = {
    title: "Riddles",
    levels: ["one", "two", "three"].map(level),
    guideId,
    ending: "Well done.",
  };
  const persona = { name: "Sphinx", triggerWords: ["sphinx"], greeting: "Halt.", storyline };
  const { id: personaId } = await t.api.personas.create.mutate({ spaceId, persona });
  // A delayed briefing waits for `arrive`, however slow the machine is.
  await t.db.execute(sql`create function postpone() returns trigger language plpgsql as
    $$ begin new.deliver_at = now() + interval '1 hour'; return new; end $$`);
  await t.db.execute(sql`create trigger postpone before insert on outbox
    for each row when (new.deliver_at > now() + interval '1 second') execute function postpone()`);
  t.model.defaultReply = (request) => (isSummary(request) ? "They passed a gate." : "Hm.");

  return {
    ...t,
    spaceId,
    personaId,
    guideId,
    persona,
    /** The next reply calls the tool, and twice at that. */
    willPass() {
      const call = { name: "complete_level", input: {} };
      t.model.queue({ calls: [call, call] }, "You may pass.");
    },
    /** Of the last reply, whatever was summarised since. */
    asked: () => t.model.requests.findLast((request) => !isSummary(request)) as RecordedRequest,
    /** Lets all that is scheduled fall due, and waits for it. */
    async arrive() {
      await t.db.update(outbox).set({ deliverAt: sql`least(deliver_at, now())` }).where(isScheduled);
      await publish(t.db, "schedules");
      await expect.poll(() => t.db.$count(outbox, isScheduled)).toBe(0);
    },
    summarised: () => expect.poll(() => t.db.$count(summaries, eq(summaries.state, "waiting"))).toBe(0),
  };
}
