// Serves one installation after another: each message names the next one's variables, or with null ends the last.
import { enableCompileCache } from "node:module";
import { loadConfig } from "../../cli/environment/load-config.ts";
import { listen } from "../../cli/http/listen.ts";
import { preparePages } from "../../cli/http/prepare-pages.ts";
import { createLog } from "../../cli/log.ts";
import { resolveDrizzleOnce } from "../../cli/resolve-drizzle-once.ts";
import { publishWebRuntime } from "../../server/web-runtime.ts";

enableCompileCache();
resolveDrizzleOnce();
const { openTroupe } = await import("../../cli/open-troupe.ts");

const log = createLog();
const base = loadConfig({ PORT: "0" });
const http = await listen(base, log);
const pages = await preparePages({ ...base, port: http.port }, http.server, false);
let installation = new AsyncDisposableStack();

process.on("message", async ({ variables }) => {
  await installation.disposeAsync();
  http.server.closeAllConnections();
  installation = new AsyncDisposableStack();
  if (variables) {
    const troupe = await openTroupe({ ...loadConfig(variables), port: http.port }, log, installation);
    installation.defer(troupe.stop);
    publishWebRuntime(troupe.web);
    await troupe.start();
    http.open(pages.handle);
  }
  process.send(http.url);
});
process.on("disconnect", () => process.exit());
process.send(http.url);
