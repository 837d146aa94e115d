import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { ORIGIN, readReply, startInProcess } from "../../e2e/support/in-process.ts";
import { ROUTES } from "../http/routes.ts";
import { appRouter } from "./router.ts";

const PROCEDURES = Object.entries(appRouter._def.procedures);

const call = (visitor, path, input, headers) =>
  visitor.request(`/api/trpc/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify({ json: input }),
  });

test("only set-up and the health check are open to a stranger, with or without a wrong key", async () => {
  const t = await startInProcess();
  for (const stranger of [
    t.visitor(null),
    t.visitor(null, "wrong key"),
    t.visitor({ accountId: randomUUID(), version: 1 }),
  ]) {
    const open = [];
    for (const [path] of PROCEDURES) if ((await call(stranger, path, {})).status !== 401) open.push(path);
    for (const { method, path } of ROUTES.filter(({ path }) => !path.includes("trpc"))) {
      const response = await stranger.request(path.replace(":id", randomUUID()), { method });
      if (response.status !== 401) open.push(path);
    }
    expect(open).toEqual(["setup.status", "setup.claim", "/api/health"]);
  }
});

test("a write with a cookie must come from our own pages", async () => {
  const t = await startInProcess({ config: { publicUrl: "https://troupe.example" } });
  const member = await t.signedInAs({});
  const from = async (origin) => (await call(member, "accounts.rename", { name: "Ada" }, { origin })).status;
  expect(await from(ORIGIN)).toBe(200);
  expect(await from("https://troupe.example")).toBe(200);
  for (const origin of ["https://elsewhere.example", `${ORIGIN}:81`, "http://troupe.example", "null", ""]) {
    expect(await from(origin)).toBe(403);
  }
});

test("every procedure has a rule, and keeps out those below it", async () => {
  const t = await startInProcess({ bot: true });
  const spaceId = t.tavernId;
  t.discord.addPerson("Ada").mention(t.general, "Hello");
  await t.settled(1);
  const [run] = (await t.api.runs.list.query({})).items;
  const persona = { name: "Bard" };
  const { id: personaId } = await t.api.personas.create.mutate({ spaceId, persona });
  const chat = await t.api.chat.create.mutate({ spaceId });
  const [{ id: providerId, models }] = (await t.api.models.list.query()).providers;
  const provider = { name: "Local", kind: "openai-compatible", baseUrl: t.model.url };
  const model = { name: "other", contextWindow: 8192 };
  const bot = { platform: "discord", token: "token" };

  // The lowest role that may call each. "self" reaches only the caller's own data, and "nobody" none of these.
  const rules = {
    "accounts.me": ["self"],
    "accounts.rename": ["self", { name: "Ada" }],
    "accounts.changePassword": ["self", { current: "wrong", password: "long enough" }],
    "accounts.resetPassword": ["nobody", { password: "long enough" }],
    "bots.get": ["owner", bot],
    "bots.connect": ["owner", bot],
    "bots.reconnect": ["owner", bot],
    "bots.disconnect": ["owner", bot],
    "chat.list": ["self", {}],
    "chat.create": ["member", { spaceId }],
    "chat.get": ["nobody", chat],
    "chat.earlier": ["nobody", { ...chat, cursor: randomUUID() }],
    "chat.rename": ["nobody", { ...chat, title: "Mine" }],
    "chat.stop": ["nobody", chat],
    "chat.retry": ["nobody", chat],
    "chat.delete": ["nobody", chat],
    "chat.restore": ["nobody", chat],
    "models.list": ["owner"],
    "models.choices": ["admin", { spaceId }],
    "models.test": ["owner", provider],
    "models.try": ["owner", { id: models[0].id }],
    "models.connect": ["owner", { provider, model }],
    "models.updateProvider": ["owner", { id: providerId, version: 1, provider }],
    "models.removeProvider": ["owner", { id: providerId }],
    "models.add": ["owner", { providerId, model }],
    "models.update": ["owner", { id: models[0].id, version: 1, model }],
    "models.remove": ["owner", { id: models[0].id }],
    overview: ["owner"],
    "personas.list": ["member", { spaceId }],
    "personas.get": ["admin", { id: personaId }],
    "personas.create": ["admin", { spaceId, persona }],
    "personas.update": ["admin", { id: personaId, version: 1, persona }],
    "personas.delete": ["admin", { id: personaId }],
    "personas.restore": ["admin", { id: personaId }],
    "runs.list": ["self", {}],
    "runs.unanswered": ["self", {}],
    "runs.inspect": ["moderator", { id: run.id }],
    "runs.preview": ["admin", { scope: { spaceId } }],
    "runs.stop": ["moderator", { id: run.id }],
    "settings.get": ["admin", { spaceId }],
    "settings.update": ["admin", { scope: { spaceId }, set: { historySize: 10 } }],
    "setup.status": ["self", {}],
    "setup.claim": ["nobody", { token: "guess", name: "Ada", username: "ada", password: "long enough" }],
    "spaces.list": ["self"],
    "spaces.channels": ["admin", { spaceId }],
    "spaces.decide": ["owner", { spaceId, status: "declined" }],
  };
  expect(Object.keys(rules).toSorted()).toEqual(PROCEDURES.map(([path]) => path).toSorted());

  const ladder = ["self", "member", "moderator", "admin", "owner", "nobody"];
  for (const role of ladder.slice(0, 4)) {
    // Each is also an admin of another server, which must count for nothing here.
    const visitor = await t.signedInAs({ [t.homeId]: "admin", ...(role !== "self" && { [spaceId]: role }) });
    const wrong = [];
    for (const [path, [least, input]] of Object.entries(rules)) {
      const { status } = await call(visitor, path, input);
      const allowed = ladder.indexOf(role) >= ladder.indexOf(least);
      if (allowed === [403, 404].includes(status) || status >= 500) wrong.push(`${role} ${path} ${status}`);
    }
    expect(wrong).toEqual([]);
    const { status } = await visitor.request(`/api/spaces/${spaceId}/avatars`, { method: "POST", body: "x" });
    expect(status).toBe(role === "admin" ? 400 : 403);
    expect((await visitor.send(chat.id, "Mine now")).status).toBe(404);
    expect((await call(visitor, "settings.update", { scope: {}, set: { historySize: 10 } })).status).toBe(
      403,
    );
  }
});

test("a member chats, but learns nothing of the provider, of prompts or of other servers", async () => {
  const t = await startInProcess({ bot: true });
  const member = await t.signedInAs({ [t.tavernId]: "member" });
  expect(await member.api.spaces.list.query()).toMatchObject([{ name: "Tavern", canAdminister: false }]);
  expect(await member.api.personas.list.query({ spaceId: t.tavernId })).toMatchObject([
    { name: "Wren", summary: "" },
  ]);

  const chat = await member.api.chat.create.mutate({ spaceId: t.tavernId });
  t.model.queue({ status: 500, message: "account 4711 is on fire" });
  const { error, runId } = await readReply(await member.send(chat.id, "Hello")).end;
  expect(error).toBe("The reply failed. An admin can see why on the Runs page.");
  const seen = JSON.stringify(await member.api.runs.inspect.query({ id: runId }));
  for (const secret of ["4711", t.model.url]) expect(seen).not.toContain(secret);
  expect((await t.request(`/api/runs/${runId}/stream`)).status).toBe(404);
});
