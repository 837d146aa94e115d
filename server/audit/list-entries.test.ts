import { expect, test } from "vitest";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";

test("the log tells who changed what, in words, to those whom it concerns, and holds no secret", async () => {
  const t = await startInProcess({ bot: true });
  const spaceId = t.tavernId;
  const admin = await t.signedInAs({ [spaceId]: "admin" });
  const log = async (query = {}) => (await admin.api.staff.audit.query({ spaceId, ...query })).items;
  const [{ id: channelId }] = await admin.api.spaces.channels.query({ spaceId });
  const scope = { spaceId, channelId };

  const { id } = await admin.api.personas.create.mutate({ spaceId, persona: { name: "Bard" } });
  await admin.api.personas.update.mutate({ id, version: 1, persona: { name: "$& Skald" } });
  const set = { personaId: id, historySize: 12, deny: { roles: [{ id: "7", name: "Muted" }], people: [] } };
  await admin.api.settings.update.mutate({ scope, set });
  // None of these changes anything.
  await admin.api.settings.update.mutate({ scope, set });
  await expect(
    admin.api.settings.update.mutate({ scope, set: { enabled: false }, version: 0 }),
  ).rejects.toThrow();
  await expect(
    admin.api.personas.update.mutate({ id, version: 1, persona: { name: "Late" } }),
  ).rejects.toThrow();

  expect(await log()).toMatchObject([
    {
      actorName: "Guest",
      via: null,
      summary: "changed the settings of #general",
      changes: [
        { label: "Persona", from: "Wren (inherited)", to: "$& Skald" },
        {
          label: "History size",
          from: expect.stringMatching(/^\d+ messages \(inherited\)$/),
          to: "12 messages",
        },
        { label: "Never answer", from: "nobody (inherited)", to: "the role Muted" },
      ],
    },
    { summary: "edited the persona $& Skald", changes: [{ label: "Name", from: "Bard", to: "$& Skald" }] },
    { summary: "created the persona Bard", topic: "personas" },
  ]);
  expect(await log({ topic: "personas" })).toHaveLength(2);
  expect(await log({ search: "MUTED" })).toMatchObject([{ topic: "settings" }]);

  const provider = {
    name: "Spare",
    kind: "openai-compatible",
    baseUrl: t.model.url,
    key: "sk-hush",
  } as const;
  const { providerId } = await t.api.models.connect.mutate({
    provider,
    model: { name: "m2", contextWindow: 8192 },
  });
  await t.api.models.removeProvider.mutate({ id: providerId });
  await t.api.accounts.saveSignInApp.mutate({ clientId: "1", clientSecret: "also-hush" });
  await t.api.settings.update.mutate({ scope: { spaceId: t.homeId }, set: { stickers: false } });
  const chat = await admin.api.chat.create.mutate({ spaceId });
  await t.api.runs.inspect.query({ id: (await readReply(await admin.send(chat.id, "Hello")).end).runId });

  expect(await log()).toHaveLength(3);
  const { items } = await t.api.staff.audit.query({});
  expect(items.slice(0, 5)).toMatchObject([
    { summary: "looked at a reply in a private chat" },
    { via: "api-key", changes: [{ label: "Stickers", from: "on (inherited)", to: "off" }] },
    { summary: "set up sign-in with Discord", spaceName: null },
    { summary: "removed the connection Spare" },
    { summary: "connected a provider, with the model m2" },
  ]);
  expect(JSON.stringify(items)).not.toContain("hush");

  for (let chainCap = 0; chainCap < 30; chainCap++) {
    await admin.api.settings.update.mutate({ scope, set: { chainCap: chainCap % 2 } });
  }
  const first = await admin.api.staff.audit.query({ spaceId });
  const second = await admin.api.staff.audit.query({ spaceId, cursor: first.nextCursor });
  expect([first.items.length, second.items.length, second.nextCursor]).toEqual([30, 3, undefined]);
});
