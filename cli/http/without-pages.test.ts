import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { loadConfig } from "../environment/load-config.ts";
import { listenBeside, serveWithoutPages } from "./without-pages.ts";

test("a process without pages leaves a shared PORT alone, gives way on a busy one, and serves no API", async () => {
  const t = await startInProcess({ config: { roles: ["worker"] } });
  const folder = await mkdtemp(join(tmpdir(), "troupe-port-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, ".env"), "PORT=4321\n");
  expect(loadConfig({}, folder)).toMatchObject({ port: 4321, ownPort: undefined });

  const log = pino({ level: "silent" });
  const first = await listenBeside(loadConfig({}, folder), log);
  onTestFinished(first.close);
  const config = loadConfig({ PORT: String(first.port) }, folder);
  expect(config.ownPort).toBe(first.port);
  const http = await listenBeside(config, log);
  onTestFinished(http.close);
  http.open(serveWithoutPages(t.troupe().web));

  expect(await (await fetch(`${http.url}/api/health`)).json()).toMatchObject({ status: "ok" });
  const refused = await fetch(`${http.url}/v1/models`);
  expect([refused.status, await refused.text()]).toEqual([404, expect.stringContaining("the web role")]);
});
