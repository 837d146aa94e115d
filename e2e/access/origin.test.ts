import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { accounts } from "../../db/schema/index.ts";
import { FOREIGN_ORIGIN } from "../../server/http/check-origin.ts";
import { ROUTES } from "../../server/http/routes.ts";
import { appRouter } from "../../server/trpc/router.ts";
import { startInProcess } from "../support/in-process.ts";
import { ownerSession } from "../support/owner-session.ts";

const HOST = "troupe.example.com";
const PUBLIC_URL = `https://${HOST}`;
const FOREIGN = [
  "https://example.org",
  `https://wiki.${HOST}`,
  `http://${HOST}`,
  `${PUBLIC_URL}:8443`,
  "null",
  null,
];

const MUTATIONS = Object.entries(appRouter._def.procedures)
  .filter(([, procedure]) => procedure._def.type === "mutation")
  .map(([name]) => `/api/trpc/${name}`);
const WRITES = ROUTES.filter(({ method }) => method !== "GET").map(({ path }) =>
  path.replace(/:\w+/g, randomUUID()),
);

test("with the owner's cookie, no route or mutation takes a write from another origin, or by GET", async () => {
  const t = await startInProcess({ config: { publicUrl: PUBLIC_URL } });
  await ownerSession(t);
  const [{ id, sessionVersion }] = await t.db.select().from(accounts);
  const send = (path: string, origin: string | null, method = "POST") => {
    const headers = { host: HOST, "content-type": "application/json", ...(origin && { origin }) };
    const request = new Request(PUBLIC_URL + path, {
      method,
      headers,
      body: method === "POST" ? "{}" : null,
    });
    return t.troupe().web.handle(request, { accountId: id, version: sessionVersion, signedInAt: Date.now() });
  };
  expect(MUTATIONS.length).toBeGreaterThan(100);
  expect((await send("/api/trpc/accounts.me", PUBLIC_URL)).status).toBe(200);

  const wrong: string[] = [];
  async function expectRefusal(path: string, origin: string | null) {
    const answer = await send(path, origin);
    // A cookie counts for nothing at /v1.
    const refused = path.startsWith("/v1/")
      ? answer.status === 401
      : (await answer.text()).includes(FOREIGN_ORIGIN);
    if (!refused) wrong.push(`${path} from ${origin}: ${answer.status}`);
  }
  for (const path of WRITES) for (const origin of FOREIGN) await expectRefusal(path, origin);
  for (const [index, path] of MUTATIONS.entries()) {
    await expectRefusal(path, FOREIGN[index % FOREIGN.length]);
    // A link on another site brings the cookie, and no origin.
    const { status } = await send(path, null, "GET");
    if (status !== 405) wrong.push(`${path} by GET: ${status}`);
  }
  expect(wrong).toEqual([]);
});
