import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT } from "../cli/launcher/project.js";

const importing = (specifier) => `export * from "${specifier}";`;

const FORBIDDEN = {
  "db/up.ts": importing("../server/errors.ts"),
  "db/deep/er/up.ts": importing("../../../cli/log.ts"),
  "server/runs/to-bots.ts": importing("../../bots/discord/index.ts"),
  "server/to-app.ts": importing("@/app/page.tsx"),
  "server/to-fakes.ts": importing("../e2e/fakes/index.ts"),
  "server/platform-type.ts":
    'import type { Message } from "discord.js";\nexport type Text = Message["content"];',
  "server/late.ts": 'export const load = () => import("../cli/log.ts");',
  "app/to-db.ts": importing("@/db/database.ts"),
  "app/to-db-by-path.ts": importing("../db/database.ts"),
  "bots/discord/to-db.ts": importing("../../db/database.ts"),
  "bots/discord/to-telegram.ts": importing("../telegram/index.ts"),
  "bots/telegram/to-discord.ts": importing("../discord/index.ts"),
  "server/platform-types.ts": importing("grammy/types"),
  "bots/shared.ts": importing("@discordjs/ws"),
  "cli/to-app.ts": importing("../app/page.tsx"),
  "cli/platform.ts": importing("discord.js"),
  "server/context/file.ts": importing("node:fs"),
  "server/context/orm.ts": importing("drizzle-orm/pg-core"),
  "server/context/service.ts": importing("../runs/platform.ts"),
  "server/context/text/service.ts": importing("../../runs/platform.ts"),
  "server/formats/cards/database.ts": importing("../../../db/database.ts"),
  "server/context/clock.ts": "export const now = () => Date.now();",
  "server/context/dice.ts": "export const roll = () => Math.random();",
  "server/formats/network.ts": "export const get = (url: string) => fetch(url);",
  "server/cycle-a.ts": 'import { b } from "./cycle-b.ts";\nexport const a = () => b;',
  "server/cycle-b.ts": 'import { a } from "./cycle-a.ts";\nexport const b = () => a;',
};

const ALLOWED = {
  "cli/wiring.ts": ["../bots/discord/index.ts", "../db/database.ts", "../server/x.ts"]
    .map(importing)
    .join("\n"),
  "app/to-server.ts": importing("@/server/errors.ts"),
  "bots/discord/client.ts": importing("discord.js"),
  "server/runs/to-db.ts": importing("../../db/database.ts"),
  "server/context/schema.ts": importing("zod"),
  "server/context/text/sibling.ts": importing("../item.ts"),
  "server/context/across.test.ts": importing("../../e2e/support/test-database.ts"),
};

const project = mkdtempSync(join(tmpdir(), "troupe-rules-"));
let flagged;

beforeAll(() => {
  for (const file of ["biome.json", ".gitignore"]) cpSync(join(ROOT, file), join(project, file));
  for (const [path, code] of Object.entries({ ...FORBIDDEN, ...ALLOWED })) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), code);
  }
  const biome = join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const args = [biome, "lint", "--reporter=rdjson", "--max-diagnostics=none"];
  const { stdout } = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" });
  flagged = JSON.parse(stdout)
    .diagnostics.filter(({ code }) => /Restricted|ImportCycles/.test(code.value))
    .map(({ location }) => location.path.replaceAll("\\", "/"));
});
afterAll(() => rmSync(project, { recursive: true }));

test.each(Object.keys(FORBIDDEN))("%s is refused", (path) => expect(flagged).toContain(path));

test.each(Object.keys(ALLOWED))("%s is allowed", (path) => expect(flagged).not.toContain(path));
