import { expect } from "vitest";
import type { Database } from "../../db/database.ts";
import { embeddingQueue, searchIndex } from "../../db/schema/index.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { readReply } from "../support/in-process.ts";
import { furnish, post } from "../support/moving.ts";
import { ROLL } from "../support/start-asking.ts";
import { save } from "../support/start-facts.ts";
import { startLinking } from "../support/start-linking.ts";

export const PASSWORD = "correct horse battery";

/** Text that a dump could trip over. */
export const AWKWARD = "A tab\there, a line\nthere, \\N, \\. and 'quotes' from the 🐈 of 東京.";

/** Uses a little of everything, as people would, and leaves one reply waiting for an approval. */
export async function fillInstallation(database?: Database) {
  const t = await startLinking({ database });
  const { api, tavernId: spaceId } = t;
  const { keeperId } = await furnish(t);

  const spare = await startFakeModel({ format: "openai", models: ["spare"] });
  await api.models.connect.mutate({
    provider: {
      name: "Spare",
      kind: "openai-compatible",
      baseUrl: spare.url,
      key: "first-provider-key",
      spareKeys: ["second-provider-key", "third-provider-key"],
    },
    model: { name: "spare", contextWindow: 100_000 },
  });
  await spare.close();
  const { providers } = await api.models.list.query();
  // Only now, so that the local model is never fetched.
  await t.db.update(searchIndex).set({ choice: "off" });
  t.config.embeddings = undefined;
  await api.embeddings.choose.mutate({
    choice: "provider",
    providerId: providers.find(({ name }) => name !== "Spare").id,
    providerModel: "fake-embedding",
    version: (await api.embeddings.get.query()).version,
  });
  await api.web.saveSearch.mutate({ kind: "brave", url: t.model.url, key: "search-key" });
  await api.accounts.saveSignInApp.mutate({
    clientId: "123456789012345678",
    clientSecret: "client-secret-of-the-app",
  });
  await api.mcp.add.mutate({
    name: "Almanac",
    spaceId,
    target: { kind: "http", url: t.model.url },
    secrets: [{ name: "Authorization", value: "Bearer almanac-key" }],
    enabled: false,
  });
  // A token is stored only where no variable gives it.
  await t.restart(() => {
    t.config.telegram.token = undefined;
  });
  await api.bots.connect.mutate({ platform: "telegram", token: t.telegram.token });
  await Promise.all([t.botOnline(), t.botOnline("telegram")]);

  const invite = await api.staff.invite.mutate({ name: "Cleo", grants: [{ spaceId, role: "admin" }] });
  const cleo = { token: invite.token, name: "Cleo", username: "cleo", password: PASSWORD };
  await t.visitor(null).api.accounts.acceptInvite.mutate(cleo);
  await api.budgets.save.mutate({
    limit: { scope: "each_person", measure: "replies", period: "month", hard: 50 },
  });
  await post(t, `/api/spaces/${spaceId}/documents`, Buffer.from("The cellar key hangs behind the bar."), {
    name: "House rules.txt",
  });

  const onTelegram = t.onTelegram(t.inn.join(t.telegram.addPerson("Zed")));
  const onDiscord = t.onDiscord(t.discord.addPerson("zed"));
  const reminder = {
    name: "schedule_message",
    input: { text: "Water the fern.", at: `${new Date().getFullYear() + 1}-12-01T10:00` },
  };
  await t.turn(() => onTelegram.person.mention(t.inn, "Is there a room?"));
  await t.turn(
    () => onTelegram.person.write("My cat is called Miso."),
    save("Zed's cat is called Miso."),
    reminder,
  );
  await t.turn(() => onDiscord.person.mention(t.general, "I play the cello."), {
    name: "update_note",
    input: { note: "We talk of music." },
  });
  await t.link(onDiscord, onTelegram);

  const chat = await api.chat.create.mutate({ spaceId, personaId: keeperId });
  t.model.queue("Gladly.");
  await readReply(await t.send(chat.id, AWKWARD)).end;
  await t.ran(1);

  const { secret: apiKey } = await api.apiKeys.create.mutate({ spaceId, name: "A script" });
  const program = t.visitor(null, apiKey);
  const [{ id: model }] = (await (await program.request("/v1/models")).json()).data;
  t.model.queue("Stew and bread.");
  const body = JSON.stringify({ model, messages: [{ role: "user", content: "What is for supper?" }] });
  expect((await program.request("/v1/chat/completions", { method: "POST", body })).status).toBe(200);
  await t.ran(1);

  await api.tools.setPolicy.mutate({ scope: { spaceId }, tool: "roll_dice", policy: "ask" });
  await t.turn(() => t.ada.mention(t.general, "Roll for me."), ROLL);
  await expect.poll(() => t.db.$count(embeddingQueue)).toBe(0);
  return { ...t, apiKey };
}
