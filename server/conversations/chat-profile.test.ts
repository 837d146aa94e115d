import { expect, test } from "vitest";
import { people } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { openChat } from "../../e2e/support/open-chat.ts";
import { erasePerson } from "../privacy/erase-person.ts";

test("a profile reaches greetings, prompts and the member's export, a chat's own wins, and erasure takes both", async () => {
  const t = await startInProcess();
  const { api } = t;
  const persona = { name: "Mabel", greeting: "Hop in, {{user}}.", prompt: "You ferry {{user}}." };
  const { id: personaId } = await api.personas.create.mutate({ spaceId: t.homeId, persona });
  await api.chat.setProfile.mutate({
    profile: { name: "Ada", pronouns: "she/her", description: "A beekeeper." },
  });
  const chat = await openChat(t, { personaId });
  expect(await chat.texts()).toEqual(["Hop in, Ada."]);
  const usual = /You ferry Ada\..*Pronouns: she\/her\. A beekeeper\./s;
  expect(await chat.say("Hello", "Hi.")).toMatch(usual);
  const preview = await api.runs.preview.query({ scope: { spaceId: t.homeId }, personaId });
  expect(JSON.stringify(preview)).toContain("A beekeeper.");

  const profile = { name: "Sir Roland", pronouns: "he/him", description: "" };
  await api.chat.setProfile.mutate({ id: chat.id, profile });
  const prompt = await chat.say("Onward", "Yes.");
  expect(prompt).toMatch(/You ferry Sir Roland\..*Pronouns: he\/him\..*Sir Roland: Hello/s);
  expect(prompt).not.toContain("beekeeper");
  expect(await (await openChat(t, { personaId, profile })).texts()).toEqual(["Hop in, Sir Roland."]);
  await api.chat.setProfile.mutate({ id: chat.id, profile: null });
  expect(await chat.say("Back", "So.")).toMatch(usual);
  await expect(api.chat.setProfile.mutate({ profile: { name: "x".repeat(81) } })).rejects.toThrow(
    "80 characters",
  );

  expect(await (await t.request("/api/privacy/export")).json()).toMatchObject({
    profile: { name: "Ada", description: "A beekeeper." },
    conversations: [{}, { profile }],
  });
  const [{ id }] = await t.db.select().from(people);
  await erasePerson(t.troupe().services, id);
  expect(await api.chat.profile.query()).toMatchObject({
    usual: { name: "", pronouns: "", description: "" },
  });
  expect(await api.chat.list.query()).toEqual([]);
});
