// Troupe on the embedded database, without the pages that `troupe start` would have to build. Nobody else can open
// that database meanwhile, so this process also serves its records.
import { once } from "node:events";
import { createServer } from "node:http";
import { enableCompileCache } from "node:module";
import type { AddressInfo } from "node:net";
import { setFlagsFromString } from "node:v8";
import { resolveDrizzleOnce } from "../../cli/resolve-drizzle-once.ts";

// For the reasons in vitest.config.ts.
setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering --no-wasm-code-gc");
enableCompileCache();
resolveDrizzleOnce();
const { loadConfig } = await import("../../cli/environment/load-config.ts");
const { createLog } = await import("../../cli/log.ts");
const { openTroupe } = await import("../../cli/open-troupe.ts");
const { readRecords } = await import("./read-records.ts");

const troupe = await openTroupe(loadConfig(), createLog(), new AsyncDisposableStack());
await troupe.start();
const server = createServer(async (_, response) => {
  response.end(JSON.stringify(await readRecords(troupe.services.db)));
});
await once(server.listen(0, "127.0.0.1"), "listening");
console.log(JSON.stringify({ localUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }));
