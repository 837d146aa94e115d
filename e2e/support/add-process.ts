import { pino } from "pino";
import { expect, onTestFinished } from "vitest";
import { wire } from "../../cli/wire.ts";
import type { ProcessRole } from "../../server/processes/roles.ts";
import { apiClient } from "./api-client.ts";
import { ORIGIN, type startInProcess } from "./in-process.ts";

type First = Pick<Awaited<ReturnType<typeof startInProcess>>, "config" | "database" | "troupe">;

/** Another Troupe on the first one's database, with which it shares nothing else. It ends with the test. */
export async function addProcess(first: First, roles: ProcessRole[], changes: Partial<First["config"]> = {}) {
  const config = { ...first.config, ...changes };
  const log = pino({ level: "silent" });
  const troupe = await wire({ config, database: first.database, secret: "a secret for tests alone", log });
  await troupe.start({ roles });
  onTestFinished(troupe.stop);
  const known = () => first.troupe().services.process.others.map(({ id }) => id);
  await expect.poll(known).toContain(troupe.services.process.id);

  const fetch = (url: string | URL | Request, init?: RequestInit) =>
    troupe.web.handle(new Request(url, init), null);
  return { ...troupe, api: apiClient(ORIGIN, { fetch, key: config.apiKey }) };
}
