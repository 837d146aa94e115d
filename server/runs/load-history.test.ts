import { expect, test } from "vitest";
import { startInProcess } from "../../e2e/support/in-process.ts";

test("mentions that overlap in a new channel keep the cached prefix", async () => {
  const t = await startInProcess({ bot: true });
  const [ada, ...others] = ["Ada", "Bo", "Cy", "Di"].map((name) => t.discord.addPerson(name));
  const runs = async () => (await t.api.runs.list.query({})).items;
  const held = t.model.hold();
  ada.mention(t.general, "First");
  await held.requested;
  for (const person of others) person.mention(t.general, "Me too");
  await expect.poll(runs).toHaveLength(4);
  held.send("One at a time");
  held.finish();
  await t.settled(4);
  ada.mention(t.general, "Afterwards");
  await t.settled(5);

  const inspected = await Promise.all((await runs()).map((run) => t.api.runs.inspect.query(run)));
  expect(inspected.flatMap(({ prompt }) => prompt.comparison?.cause ?? [])).toEqual(Array(4).fill("nothing"));
});

test("the person known longest keeps their name, though a namesake speaks first", async () => {
  const t = await startInProcess({ bot: true });
  const [real, copy] = ["ada", "eve"].map((name) => t.discord.addPerson(name, { globalName: "Ada" }));
  real.mention(t.general, "Hello");
  await t.settled(1);
  const other = t.tavern.addChannel("other");
  copy.say(other, "Copy");
  real.mention(other, "Real");
  await t.settled(2);
  expect(t.model.lastRequest().prompt).toMatch(/Ada #2: Copy.*Ada: @Wren Real/s);
});
