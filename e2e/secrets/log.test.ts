import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { parseConfig } from "../../cli/environment/load-config.ts";
import { logFor } from "../../cli/log.ts";
import { openTroupe } from "../../cli/open-troupe.ts";
import { startFakeDiscord } from "../fakes/discord/index.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { startFakeTelegram } from "../fakes/telegram/index.ts";
import { prepareInstallation } from "../support/prepare-installation.ts";

const SAID = "My canary is called Pip";
const KEY = "sk-canary-0123456789";

test("at debug level, failing providers, platforms and queries leave ids in the log, and no secret or words", async () => {
  await using cleanup = new AsyncDisposableStack();
  const model = cleanup.use(await startFakeModel({ format: "openai", apiKey: KEY }));
  const [discord, telegram] = [await startFakeDiscord(), await startFakeTelegram()];
  onTestFinished(() => Promise.all([discord.close(), telegram.close()]));
  const general = discord.addServer("Tavern").addChannel("general");
  const env = {
    ...{
      ...discord.env,
      ...telegram.env,
      TROUPE_SECRET: "the-canary-of-all-secrets",
      TROUPE_EMBEDDINGS: "off",
    },
    ...{ TROUPE_MODEL_URL: model.url, TROUPE_MODEL: model.modelId, TROUPE_MODEL_KEY: KEY },
    ...{ TROUPE_LOG_LEVEL: "debug", TROUPE_LOG_FORMAT: "json" },
  };
  const { cwd, variables, remove } = await prepareInstallation({ env });
  cleanup.defer(remove);
  const config = parseConfig(variables, cwd);
  const lines: string[] = [];
  const troupe = await openTroupe(
    config,
    logFor(config, (line) => lines.push(line)),
    cleanup,
  );
  cleanup.defer(troupe.stop);
  await troupe.start();
  const { db } = troupe.services;
  const entries = () => lines.map((line) => JSON.parse(line));
  const logged = (entry: object) => expect.poll(entries).toContainEqual(expect.objectContaining(entry));
  const anId = expect.stringMatching(/^[\da-f-]{36}$/);
  const ada = discord.addPerson("Ada");
  await logged({ level: "info", event: "bot.connected", platform: "discord" });
  await logged({ event: "bot.connected", platform: "telegram" });

  await db.execute(sql`update settings set values = values || '{"liveReplies": false}'`);
  model.defaultReply = `I know. ${SAID}.`;
  discord.nextSend.fails("autoMod");
  ada.mention(general, SAID);
  await logged({ level: "info", event: "run.ended", outcome: "done", runId: anId, conversationId: anId });
  await logged({ level: "info", event: "delivery.failed", platform: "discord", outboxId: anId });

  // Postgres quotes a value that it cannot read, and Drizzle every parameter.
  await db.execute(sql`alter table messages add constraint broken check (content::int > 0) not valid`);
  ada.mention(general, SAID);
  await logged({ err: expect.objectContaining({ causes: [expect.stringContaining("SQLSTATE 22P02")] }) });
  await db.execute(sql`alter table messages drop constraint broken`);

  model.defaultReply = ({ prompt }) => ({
    status: 503,
    retryAfter: 0.01,
    message: `${KEY} ${prompt.slice(-200)}`,
  });
  for (const person of [ada, discord.addPerson("Bram")]) person.mention(general, SAID);
  await logged({ event: "call.failed", errorKind: "server_error", runId: anId });
  await logged({ level: "warn", msg: expect.stringContaining("keeps failing") });

  const tokens = [discord.token, telegram.token.split(":")[1]];
  discord.resetToken();
  telegram.revokeToken();
  for (const name of ["Discord", "Telegram"])
    await logged({ msg: expect.stringContaining(`${name} refused the bot token`) });

  expect(model.lastRequest().prompt).toContain(SAID);
  const everything = lines.join("\n");
  // Nothing was left for the last guard to hide.
  for (const hidden of ["canary", "Pip", "Ada", "[secret]", ...tokens])
    expect(everything).not.toContain(hidden);
});
