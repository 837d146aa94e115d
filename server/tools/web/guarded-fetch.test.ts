import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { page, redirect, startFakeSite } from "../../../e2e/fakes/site.ts";
import { guardedFetch } from "./guarded-fetch.ts";

async function site(pages: Parameters<typeof startFakeSite>[0] = {}) {
  const started = await startFakeSite({ "/": page("text/plain", "hello"), "/go": redirect, ...pages });
  onTestFinished(started.close);
  return started;
}

const LOOPBACK = [{ address: "127.0.0.1", family: 4 }];
const NOT_PUBLIC = /is not a public address/;

test("a private address gets no connection, however it is written", async () => {
  const { port, connections } = await site();
  const fetch = guardedFetch({ allowed: [], resolve: async () => LOOPBACK });
  const hosts = [
    "127.0.0.1",
    "127.1",
    "2130706433",
    "0x7f.0.0.1",
    "0177.0.0.1",
    "[::ffff:127.0.0.1]",
    "a.test",
  ];
  for (const host of hosts) {
    await expect(fetch(`http://${host}:${port}/`)).rejects.toThrow(NOT_PUBLIC);
    await expect(fetch(`https://${host}:${port}/`)).rejects.toThrow(NOT_PUBLIC);
  }
  expect(connections()).toBe(0);
});

test("a name is resolved once, and the connection goes to the address that was checked", async () => {
  const { host, port } = await site();
  let lookups = 0;
  const fetch = guardedFetch({ allowed: [host], resolve: async () => (lookups++ === 0 ? LOOPBACK : []) });
  expect(await (await fetch(`http://moving.test:${port}/`)).text()).toBe("hello");
  expect(lookups).toBe(1);
});

test("each redirect is checked, and they are bounded", async () => {
  const [open, closed] = [await site(), await site()];
  const fetch = guardedFetch({ allowed: [open.host] });
  const followed = await fetch(`${open.url}/go?to=/`);
  expect([followed.url, followed.redirected, await followed.text()]).toEqual([`${open.url}/`, true, "hello"]);
  await expect(fetch(`${open.url}/go?to=${closed.url}`)).rejects.toThrow(NOT_PUBLIC);
  await expect(fetch(`${open.url}/go?to=data:,hello`)).rejects.toThrow(/only web addresses/);
  await expect(fetch(`http://me:secret@${open.host}/`)).rejects.toThrow(/user name or a password/);
  await expect(fetch(`${open.url}/go?to=`)).rejects.toThrow(/redirects too often/);
  await expect(fetch(`${open.url}/go?to=/`, { redirect: "error" })).rejects.toThrow(/redirects/);
  expect((await fetch(`${open.url}/go?to=/`, { redirect: "manual" })).status).toBe(302);
  expect(closed.connections()).toBe(0);
});

test("headers and bodies stay with their origin", async () => {
  const [first, second] = [
    await site({ "/echo": (response, request) => request.pipe(response) }),
    await site(),
  ];
  const fetch = guardedFetch({ allowed: [first.host, second.host] });
  const headers = { authorization: "Bearer secret", "x-key": "secret", accept: "text/plain" };
  const post = { method: "POST", body: "ping", headers };
  expect(await (await fetch(new Request(`${first.url}/go?status=307&to=/echo`, post))).text()).toBe("ping");
  expect(first.requests.at(-1)?.headers).toMatchObject(headers);

  await expect(fetch(`${first.url}/go?status=307&to=${second.url}`, post)).rejects.toThrow(/sent on to/);
  await fetch(`${first.url}/go?to=${second.url}`, post);
  expect(second.requests).toMatchObject([{ method: "GET", headers: { accept: "text/plain" } }]);
  expect(JSON.stringify(second.requests)).not.toContain("secret");
});

test("an answer streams, within its size after decompression, its time and the caller's signal", async () => {
  const { host, url } = await site({
    "/bomb": (response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(2 ** 22))),
    "/drip": (response) => response.write("first"),
    "/silent": () => {},
  });
  const fetch = guardedFetch({ allowed: [host], maxBytes: 2 ** 20, timeLimitMs: null });
  await expect((await fetch(`${url}/bomb`)).text()).rejects.toThrow("larger than 1 MB");

  const stop = new AbortController();
  const reader = (await fetch(`${url}/drip`, { signal: stop.signal })).body?.getReader();
  expect(new TextDecoder().decode((await reader?.read())?.value)).toBe("first");
  stop.abort(new Error("stopped"));
  await expect(reader?.read()).rejects.toThrow("stopped");

  const hasty = guardedFetch({ allowed: [host], timeLimitMs: 50 });
  await expect(hasty(`${url}/silent`)).rejects.toThrow(/took too long/);
  await expect(hasty(`${url}/drip`).then((answer) => answer.text())).rejects.toThrow(/took too long/);
});
