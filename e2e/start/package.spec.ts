import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { ROOT } from "../../cli/launcher/project.js";
import { makePdf } from "../../server/memory/documents/reader/test-files.ts";
import { startFakeHub } from "../fakes/model-hub.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { apiClient } from "../support/api-client.ts";
import { chat, variablesFor } from "./chat.ts";
import { test } from "./fixtures.ts";
import { signsIn } from "./signs-in.ts";

const CONSUMER = `
import { buildContext, type ContextInput, countTokens } from "troupe/context";

const input: ContextInput = {
  persona: { name: "Wren" },
  messages: [{ id: "1", author: { id: "a", name: "Ada", kind: "person" }, text: "Anyone home?" }],
};
const built = buildContext(input, { now: new Date(0), random: () => 0, countTokens });
console.log(JSON.stringify(built.contextItems));

// Holds only if the types arrived: a missing declaration would turn into any.
export const typed: 0 extends 1 & typeof built.contextItems ? never : true = true;
`;

const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: "skip" };

let project;
const run = async (command, args, cwd = project) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout;

test.beforeAll(async () => {
  test.setTimeout(600_000);
  project = mkdtempSync(join(tmpdir(), "troupe-package-"));
  const [{ filename }] = JSON.parse(
    await run("npm", ["pack", "--json", "--pack-destination", project], ROOT),
  );
  writeFileSync(
    join(project, "package.json"),
    JSON.stringify({ type: "module", allowScripts: { node: true, "onnxruntime-node": false } }),
  );
  await run("npm", ["install", "--no-audit", "--prefer-offline", `./${filename}`]);
});
test.afterAll(() => rmSync(project, { recursive: true }));

test("installed from its tarball, Troupe serves, answers and takes commands", async ({
  page,
  scratch,
  start,
}) => {
  await using model = await startFakeModel({ format: "openai" });
  model.queue({ calls: [{ name: "run_javascript", input: { code: "6 * 7" } }] }, "Unpacked.");
  const bin = join(project, "node_modules/.bin/troupe");
  const { NODE_EXTRA_CA_CERTS, HF_ENDPOINT } = process.env;
  const variables = {
    ...variablesFor(model),
    TROUPE_EMBEDDINGS: undefined,
    NODE_EXTRA_CA_CERTS,
    HF_ENDPOINT,
  };
  const troupe = await start({ bin, dataDir: join(scratch, "data"), env: variables });
  expect(await text(await chat(troupe, "Hello"))).toContain("Unpacked.");

  // The sandbox, the document reader and the embedding model each run a worker from the compiled files.
  expect(model.lastRequest().toolResults).toEqual([expect.stringContaining("42")]);
  const key = variables.TROUPE_API_KEY;
  const api = apiClient(troupe.url, { key });
  const [{ id: spaceId }] = await api.spaces.list.query();
  await fetch(`${troupe.url}/api/spaces/${spaceId}/documents?name=rules.pdf`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: makePdf([["Dogs are not allowed.", "犬は入れません"]]),
  });
  const search = async () =>
    (await troupe.run(["memory", "search", "--server", "Home", "--json"], "May I bring my puppy?")).stdout;
  await expect.poll(async () => (await api.embeddings.get.query()).state, { timeout: 120_000 }).toBe("ready");
  await expect.poll(search).toContain("犬は入れません");

  const missing = [];
  page.on("response", (response) => response.status() >= 400 && missing.push(response.url()));
  await page.goto(`${troupe.url}/sign-in`);
  await expect(page.getByRole("button", { name: "Sign in" })).toBeVisible();
  expect(missing).toEqual([]);
  for (const path of ["manifest.webmanifest", "service-worker.js", "offline.html", "icons/icon-512.png"]) {
    expect((await fetch(`${troupe.url}/${path}`)).status, path).toBe(200);
  }

  // The trial model's process is a compiled file too.
  await using hub = await startFakeHub();
  await troupe.restart({ HF_ENDPOINT: hub.url, TROUPE_EMBEDDINGS: "off" });
  await api.trialModel.install.mutate();
  await expect.poll(() => api.trialModel.get.query()).toMatchObject({ added: true, problem: null });

  const { username, password } = JSON.parse((await troupe.run(["reset-password", "--json"])).stdout);
  expect(await signsIn(troupe, username, password)).toBe(true);
  expect(await troupe.kill("SIGTERM")).toMatchObject({ status: 0, stderr: "" });
});

test("troupe/context has types and needs no database", async () => {
  writeFileSync(join(project, "consumer.ts"), CONSUMER);
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  await run(process.execPath, [tsc, "--strict", "--skipLibCheck", "--module", "nodenext", "consumer.ts"]);

  // Under these permissions a write, a thread, a native addon or a child process is an error.
  expect(await run(process.execPath, ["--permission", "--allow-fs-read=*", "consumer.js"])).toContain(
    "Anyone home?",
  );
});
