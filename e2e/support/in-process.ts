import { randomUUID } from "node:crypto";
import { Writable } from "node:stream";
import { sql } from "drizzle-orm";
import { pino } from "pino";
import { expect, onTestFinished } from "vitest";
import { type Troupe, wire } from "../../cli/wire.ts";
import type { Database } from "../../db/database.ts";
import { accounts, memberships, people } from "../../db/schema/index.ts";
import type { Role } from "../../server/accounts/actor.ts";
import { hashPassword } from "../../server/accounts/passwords.ts";
import type { Config } from "../../server/config.ts";
import type { SessionClaims } from "../../server/web-runtime.ts";
import { startFakeDiscord } from "../fakes/discord/index.ts";
import { type FakeModelOptions, startFakeModel } from "../fakes/models/index.ts";
import { startFakeTelegram } from "../fakes/telegram/index.ts";
import { apiClient } from "./api-client.ts";
import { openTestDatabase } from "./test-database.ts";

export const ORIGIN = "http://troupe.test";
const API_KEY = "test-key-with-the-owners-rights";
// A hash takes a third of a second, so guests share one.
const UNKNOWN_PASSWORD = hashPassword(randomUUID());

interface Options {
  model?: Partial<FakeModelOptions>;
  /** Connects the bot, which is in the server "Tavern" with #general. */
  bot?: boolean;
  /** Connects the Telegram bot, which is in the group "Inn", of this type or else a supergroup. */
  telegram?: boolean | "group" | "forum";
  config?: Partial<Config>;
  /** In place of a fresh one. */
  database?: Database;
}

/** Everything but the pages, in the test's own process, on a real database. It ends with the test. */
export async function startInProcess(options: Options = {}) {
  const { model: modelOptions, bot = false, config: overrides } = options;
  const database = options.database ?? (await openTestDatabase());
  const format = modelOptions?.format ?? "openai";
  const model = await startFakeModel({ strictAlternation: true, ...modelOptions, format });
  const discord = await startFakeDiscord();
  const tavern = discord.addServer("Tavern");
  const general = tavern.addChannel("general");
  const telegram = await startFakeTelegram();
  const inn = telegram.addGroup(
    "Inn",
    typeof options.telegram === "string" ? { type: options.telegram } : {},
  );
  const logged: string[] = [];
  const sink = new Writable({ write: (line, _, done) => done(void logged.push(String(line))) });

  const config = {
    port: 0,
    host: "127.0.0.1",
    dataDir: "",
    backupsKept: 0,
    apiKey: API_KEY,
    embeddings: "off",
    model: {
      provider: format === "openai" ? "openai-compatible" : format,
      url: model.url,
      id: model.modelId,
      key: modelOptions?.apiKey ?? "any-key",
    },
    discord: { apiUrl: discord.apiUrl, token: bot ? discord.token : undefined },
    telegram: { apiUrl: telegram.apiUrl, token: options.telegram ? telegram.token : undefined },
    ...overrides,
  } as Config;

  let troupe: Troupe;
  let setupToken: string | null = null;
  async function start() {
    troupe = await wire({ config, database, secret: "a secret for tests alone", log: pino(sink) });
    ({ setupToken } = await troupe.start());
  }

  /** A browser with this session, or with null a stranger's. With a key, a program. */
  function visitor(session: SessionClaims | null, key?: string) {
    const request = (url: string | URL | Request, init: RequestInit = {}) => {
      const headers = new Headers(init.headers);
      headers.set("host", new URL(ORIGIN).host);
      if (key) headers.set("authorization", `Bearer ${key}`);
      else if (!headers.has("origin")) headers.set("origin", ORIGIN);
      return troupe.web.handle(new Request(new URL(String(url), ORIGIN), { ...init, headers }), session);
    };
    const send = (conversationId: string, text: string, messageId?: string) =>
      request("/api/chat", { method: "POST", body: JSON.stringify({ conversationId, text, messageId }) });
    return { api: apiClient(ORIGIN, { fetch: request }), request, send };
  }

  const owner = visitor(null, API_KEY);
  const botOnline = (platform = "discord") =>
    expect.poll(async () => (await owner.api.bots.get.query({ platform })).state).toBe("online");

  await start();
  onTestFinished(async () => {
    await troupe.stop();
    await Promise.all([model.close(), discord.close(), telegram.close(), database.close()]);
  });
  if (bot) await botOnline();
  if (options.telegram) await botOnline("telegram");
  const [home, ...others] = await owner.api.spaces.list.query();
  const onTelegram = ({ platform }) => platform === "telegram";

  return {
    ...owner,
    db: database.db,
    database,
    config,
    model,
    discord,
    tavern,
    general,
    logged,
    homeId: home.id,
    tavernId: others.find((space) => !onTelegram(space))?.id,
    telegram,
    inn,
    innId: others.find(onTelegram)?.id,
    visitor,
    botOnline,
    troupe: () => troupe,
    setupToken: () => setupToken,
    /** `meanwhile` runs while Troupe is down. */
    async restart(meanwhile?: () => unknown) {
      await troupe.stop();
      await meanwhile?.();
      await start();
    },
    /** A signed-in person with these roles, by space id. */
    async signedInAs(roles: Record<string, Role>) {
      const [person] = await database.db.insert(people).values({ name: "Guest" }).returning();
      const [account] = await database.db
        .insert(accounts)
        .values({
          personId: person.id,
          username: randomUUID(),
          passwordHash: await UNKNOWN_PASSWORD,
        })
        .returning();
      for (const [spaceId, role] of Object.entries(roles)) {
        await database.db.insert(memberships).values({ spaceId, personId: person.id, role });
      }
      return visitor({ accountId: account.id, version: account.sessionVersion });
    },
    /** Resolves once `count` runs exist and nothing is queued, being written or waiting to be delivered. */
    async settled(count: number) {
      const state = sql`select (select count(*)::int from runs) as runs,
        (select count(*)::int from pgboss.job where name = 'turns' and state < 'completed') as jobs`;
      await expect.poll(async () => (await database.db.execute(state))[0]).toEqual({ runs: count, jobs: 0 });
    },
    /** Resolves with the reasons, oldest first, once that many messages have gone unanswered. */
    async silences(count: number) {
      const list = async () => (await owner.api.runs.unanswered.query({})).items;
      await expect.poll(list).toHaveLength(count);
      return (await list()).map(({ reason }) => reason).toReversed();
    },
  };
}

/** Reads a reply's stream. `until` resolves once that much text has come, and `end` with all of it. */
export function readReply(response: Response) {
  const reply = {
    text: "",
    error: undefined as string | undefined,
    runId: response.headers.get("x-troupe-run"),
  };
  const read = async () => {
    for await (const events of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
      for (const [, json] of events.matchAll(/^data: (\{.*)$/gm)) {
        const chunk = JSON.parse(json);
        if (chunk.type === "text-start") reply.text = "";
        if (chunk.type === "text-delta") reply.text += chunk.delta;
        if (chunk.type === "error") reply.error = chunk.errorText;
      }
    }
    return reply;
  };
  return {
    runId: reply.runId,
    end: read(),
    until: (text: string) => expect.poll(() => reply.text).toBe(text),
  };
}
