import { afterEach, beforeEach, expect, test } from "vitest";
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
