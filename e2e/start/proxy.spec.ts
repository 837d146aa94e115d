import { readFileSync } from "node:fs";
import { mergeTests } from "@playwright/test";
import OpenAI from "openai";
import { Agent, fetch } from "undici";
import { chatPage, GREETING } from "../dashboard/chat-page.ts";
import { API_KEY, test as dashboard, expect, OWNER_PASSWORD } from "../support/fixtures.ts";
import { freePort, startNginx } from "../support/start-nginx.ts";
import { test as starts } from "./fixtures.ts";

const test = mergeTests(dashboard, starts);
const MB = 1024 * 1024;
const METRICS_KEY = "a-key-that-only-reads-metrics";

test("behind nginx with HTTPS, set up as the manual says", async ({
  browser,
  scratch,
  start,
  model,
  discord,
}) => {
  const [https, http] = [await freePort(), await freePort()];
  const url = `https://localhost:${https}`;
  const troupe = await start({
    env: {
      ...{ TROUPE_URL: url, TROUPE_OWNER_PASSWORD: OWNER_PASSWORD, TROUPE_API_KEY: API_KEY },
      ...{ TROUPE_MODEL_URL: model.url, TROUPE_MODEL: model.modelId, TROUPE_METRICS_KEY: METRICS_KEY },
      ...{ ...discord.env, DISCORD_CLIENT_ID: "1234567890", DISCORD_CLIENT_SECRET: "a client secret" },
      NODE_EXTRA_CA_CERTS: `${scratch}/fullchain.pem`,
    },
  });
  await using nginx = await startNginx(scratch, { https, http, troupe: new URL(troupe.url).port });
  const ca = readFileSync(nginx.certificate);
  /** A client at another of this machine's loopback addresses. */
  const clientAt = (localAddress: string) => {
    const dispatcher = new Agent({ localAddress, connect: { ca, family: 4 } });
    return (path: string, init = {}) =>
      fetch(new URL(path, url), { redirect: "manual", ...init, dispatcher });
  };
  const ask = clientAt("127.0.0.1");
  const authorization = `Bearer ${API_KEY}`;

  await using context = await browser.newContext({ baseURL: url, ignoreHTTPSErrors: true });
  const page = await context.newPage();
  const chat = chatPage(page);

  await test.step("signing in leads back, with cookies for HTTPS alone", async () => {
    const plain = await ask(`http://localhost:${http}/chat?a=1`);
    expect([plain.status, plain.headers.get("location")]).toEqual([301, "https://localhost/chat?a=1"]);
    const response = await page.goto("/personas");
    expect(response.headers()["strict-transport-security"]).toBe("max-age=31536000");
    await page.getByLabel("Username").fill("owner");
    await page.getByLabel("Password", { exact: true }).fill(OWNER_PASSWORD);
    await page.getByRole("button", { name: "Sign in", exact: true }).click();
    await expect(page).toHaveURL(`${url}/personas`);
    const cookies = (await context.cookies()).filter(({ name }) => name.includes("authjs"));
    expect(cookies.map(({ name }) => name)).toContain("__Secure-authjs.session-token");
    for (const cookie of cookies)
      expect(cookie).toMatchObject({ secure: true, httpOnly: true, sameSite: "Lax" });
  });

  await test.step("a reply shows as it is written, in another tab too", async () => {
    await chat.start();
    const tab = await context.newPage();
    await tab.goto(page.url());
    await expect(chatPage(tab).replies).toHaveText([GREETING]);
    const held = model.hold();
    await chat.say("Hello");
    held.send("First words");
    for (const one of [chat, chatPage(tab)]) await expect(one.replies).toHaveText([GREETING, "First words"]);
    held.finish();
    await expect(chat.inspect).toHaveCount(1);
  });

  await test.step("/v1 streams to OpenAI's client", async () => {
    const openai = new OpenAI({ baseURL: `${url}/v1`, apiKey: API_KEY, fetch: ask, maxRetries: 0 });
    const [{ id }] = (await openai.models.list()).data;
    const held = model.hold();
    held.send("Piece by piece");
    const messages = [{ role: "user", content: "Hello" }] as const;
    let text = "";
    for await (const { choices } of await openai.chat.completions.create({
      model: id,
      messages,
      stream: true,
    })) {
      text += choices[0]?.delta.content ?? "";
      if (text.startsWith("Piece")) held.finish();
    }
    expect(text).toBe("Piece by piece");
  });

  await test.step("the largest upload arrives, and a larger one gets Troupe's own refusal", async () => {
    const spaces = await (await ask("/api/trpc/spaces.list", { headers: { authorization } })).json();
    const path = `/api/spaces/${spaces.result.data.json[0].id}/imports/preview?name=long.jsonl`;
    const line = `${JSON.stringify({ name: "Ada", is_user: true, mes: "Hello", extra: { pad: "x".repeat(MB) } })}\n`;
    const body = `{"user_name":"Ada","character_name":"Wren","chat_metadata":{}}\n${line.repeat(199)}`;
    const taken = await ask(path, { method: "POST", body, headers: { authorization } });
    expect([taken.status, await taken.text()]).toEqual([200, expect.stringContaining("199")]);
    const refused = await ask(path, {
      method: "POST",
      body: body + line.repeat(2),
      headers: { authorization },
    });
    expect([refused.status, await refused.text()]).toEqual([413, expect.stringContaining("200 MB")]);
  });

  const forged = (index: number) => ({
    ...{ "x-forwarded-for": `203.0.113.${index}`, "x-troupe-client": `203.0.113.${index}` },
    ...{ "x-forwarded-host": "example.org", "x-forwarded-proto": "http", forwarded: "host=example.org" },
  });
  async function post(client: typeof ask, action: string, form: object, headers: object) {
    const csrf = await client("/api/auth/csrf", { headers });
    const cookie = csrf.headers.getSetCookie().map((one) => one.split(";")[0]);
    const body = new URLSearchParams({ ...(await csrf.json()), ...form });
    return client(`/api/auth/${action}`, {
      method: "POST",
      body,
      headers: { origin: url, cookie: cookie.join("; "), ...headers },
    });
  }

  await test.step("the throttle tells clients apart, whatever they say of themselves", async () => {
    const signIn = async (client: typeof ask, password: string, index: number) => {
      const form = { username: "owner", password, callbackUrl: "https://example.org/" };
      return (await post(client, "callback/credentials", form, forged(index))).headers.get("location");
    };
    const guesser = clientAt("127.0.0.2");
    for (const index of [1, 2, 3, 4, 5])
      expect(await signIn(guesser, "a guess", index)).toContain("code=wrong");
    expect(await signIn(guesser, OWNER_PASSWORD, 6)).toContain("code=throttled");
    expect(await signIn(clientAt("127.0.0.3"), OWNER_PASSWORD, 1)).toBe(url);
  });

  await test.step("forged headers steer no redirect, and another origin cannot write", async () => {
    expect((await ask("/runs", { headers: forged(1) })).headers.get("location")).toMatch(/^\/sign-in/);
    const toDiscord = new URL((await post(ask, "signin/discord", {}, forged(1))).headers.get("location"));
    expect(toDiscord.searchParams.get("redirect_uri")).toBe(`${url}/api/auth/callback/discord`);
    for (const origin of ["https://example.org", url.replace("https", "http")]) {
      expect((await post(ask, "signout", {}, { ...forged(1), origin })).status).toBe(403);
      const write = await page.request.post("/api/trpc/chat.create", {
        data: { json: {} },
        headers: { origin },
      });
      expect(write.status()).toBe(403);
    }
  });

  await test.step("metrics and the doctor find their way through", async () => {
    expect((await ask("/api/metrics")).status).toBe(401);
    const metrics = await ask("/api/metrics", { headers: { authorization: `Bearer ${METRICS_KEY}` } });
    expect(await metrics.text()).toContain('troupe_runs_total{outcome="done"} 2');
    expect((await troupe.run(["doctor"])).stdout).toContain(`${url} leads to Troupe.`);
  });
});
