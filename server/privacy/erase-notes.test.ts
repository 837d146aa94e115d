import { expect, test } from "vitest";
import { signInFromDiscord } from "../../e2e/support/sign-in-from-discord.ts";
import { save, startFacts } from "../../e2e/support/start-facts.ts";

const note = (text: string) => ({ name: "update_note", input: { note: text } });

test("a fact that its person has forgotten does not live on in a note", async () => {
  const t = await startFacts();
  const { ada, bram, general } = t;
  const [other, third] = ["other", "third"].map((name) => t.tavern.addChannel(name));
  const text = "My lantern is hidden in the qqcellar";
  await t.turn(() => ada.mention(general, text), save(text), note("Ada has a qqcellar."));
  await t.turn(() => bram.mention(other, "Where is the lantern hidden?"), note("Told of the qqcellar."));
  await t.turn(() => bram.mention(third, "Hello"), note("Bram asked about a qqcellar."));

  const { api } = await signInFromDiscord(t, ada);
  await api.myMemories.forget.mutate({ id: (await t.fact(text)).id });
  expect((await t.turn(() => bram.mention(third, "Hello again"))).prompt).not.toContain("qqcellar");
  expect((await t.turn(() => ada.dm("Hello"))).prompt).not.toContain("qqcellar");
});
