import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { createLog } from "../log.ts";
import { listen } from "./listen.ts";

let http;
beforeEach(async () => {
  http = await listen({ host: "127.0.0.1", port: 0 }, createLog("silent"));
});
afterEach(() => http.close());

const echoClient = async (request, response) => response.end(request.headers["x-troupe-client"]);
const post = async (path, body) =>
  (await fetch(http.url + path, { method: "POST", body, duplex: "half" })).status;

test("answers 503 until it is opened", async () => {
  expect((await fetch(http.url)).status).toBe(503);
  http.open(echoClient);
  expect((await fetch(http.url)).status).toBe(200);
});

test("does not let a client say who it is", async () => {
  http.open(echoClient);
  const headers = { "x-troupe-client": "203.0.113.9", "x-forwarded-for": "203.0.113.9" };
  expect(await (await fetch(http.url, { headers })).text()).toBe("127.0.0.1");
});

test("refuses a large or unmeasured body, except where the API sets the limit", async () => {
  http.open(echoClient);
  const large = "x".repeat(17 * 1024);
  for (const path of [
    "/api/auth/callback/credentials",
    "/api/%61uth/session",
    "/api//auth/session",
    "/setup",
  ]) {
    expect(await post(path, large)).toBe(413);
  }
  expect(await post("/api/auth/session", new Blob(["x"]).stream())).toBe(411);
  expect(await post("/api/auth/session", "x")).toBe(200);
  expect(await post("/api/trpc/personas.update", large)).toBe(200);
  expect(await post("/%E0%A4%A", "x")).toBe(400);
});

test("answers 500 when the handler fails", async () => {
  http.open(() => Promise.reject(new Error("Broken.")));
  expect((await fetch(http.url)).status).toBe(500);
});

test("asks proxies not to buffer a stream, and is not held up by one", async () => {
  http.open(async (_request, response) => response.write("first"));
  const response = await fetch(`${http.url}/api/chat`);
  expect(response.headers.get("x-accel-buffering")).toBe("no");
  await http.drain();
  await expect(response.text()).rejects.toThrow();
});

const policyOf = (response) => response.headers.get("content-security-policy");

test("every answer has the security headers, a refusal too, and each page a nonce of its own", async () => {
  const answers = [await fetch(http.url), await fetch(`${http.url}/%E0%A4%A`)];
  http.open(async (request, response) => response.end(request.headers["x-troupe-nonce"]));
  const forged = {
    headers: { "x-troupe-nonce": "mine", "content-security-policy": "script-src 'nonce-mine'" },
  };
  const pages = [await fetch(http.url, forged), await fetch(http.url)];
  for (const { headers } of [...answers, ...pages, await fetch(`${http.url}/v1/models`)]) {
    expect(Object.fromEntries(headers)).toMatchObject({
      "content-security-policy": expect.stringContaining("frame-ancestors 'none'"),
      "referrer-policy": "same-origin",
      "x-content-type-options": "nosniff",
    });
    expect(headers.has("strict-transport-security")).toBe(false);
  }
  const nonces = await Promise.all(pages.map((page) => page.text()));
  expect(new Set([...nonces, "mine"]).size).toBe(3);
  expect(policyOf(pages[0])).toContain(`; script-src 'nonce-${nonces[0]}' 'strict-dynamic';`);
  for (const path of ["/api/avatars/1", "/%61pi/avatars/1", "/v1"])
    expect(policyOf(await fetch(http.url + path))).toMatch(/^sandbox; default-src 'none'/);
});

async function listenAt(publicUrl) {
  const proxied = await listen({ host: "127.0.0.1", port: 0, publicUrl }, createLog("silent"));
  onTestFinished(proxied.close);
  proxied.open(echoClient);
  return proxied;
}

test("only an https address is pinned, and only development may evaluate strings", async () => {
  const secure = await fetch((await listenAt("https://troupe.example.com")).url);
  expect(secure.headers.get("strict-transport-security")).toBe("max-age=31536000");
  expect(policyOf(secure)).not.toContain("unsafe-eval");

  vi.stubEnv("NODE_ENV", "development");
  const headers = { "x-forwarded-proto": "https" };
  const plain = await fetch((await listenAt("http://troupe.example.com")).url, { headers });
  expect(plain.headers.has("strict-transport-security")).toBe(false);
  expect(policyOf(plain)).toContain("unsafe-eval");
});

test("a write to next-auth or to a page must come from Troupe's own origin", async () => {
  const { url } = await listenAt("https://troupe.example.com");
  const actions = ["callback/credentials", "signin/discord", "signout", "session"];
  for (const path of ["/", "/setup", "/api/%61uth/signout", ...actions.map((one) => `/api/auth/${one}`)]) {
    const from = async (origin) => (await fetch(url + path, { method: "POST", headers: { origin } })).status;
    for (const foreign of ["https://other.example.com", "http://troupe.example.com", "null"])
      expect(await from(foreign)).toBe(403);
    for (const ours of ["https://troupe.example.com", url]) expect(await from(ours)).toBe(200);
  }
});
