import type { Server } from "node:http";
import type { Config } from "../../server/config.ts";
import { ROOT } from "../launcher/project.js";

/** Readies Next, which serves the pages and hands `/api` to the published web runtime. */
export async function preparePages({ host, port, publicUrl }: Config, httpServer: Server, dev: boolean) {
  process.env.NEXT_TELEMETRY_DISABLED = "1";

  // Under a custom server next-auth believes that it is at localhost. Behind a proxy it must be told better,
  // or its cookies would not be secure. Without one any host name may be in use, and pages redirect by path.
  process.env.AUTH_TRUST_HOST = "true";
  delete process.env.NEXTAUTH_URL;
  if (publicUrl) process.env.AUTH_URL = publicUrl;
  else delete process.env.AUTH_URL;

  const { default: next } = await import("next");
  const app = next({ dir: ROOT, dev, hostname: host, port, httpServer });
  await app.prepare();
  return { handle: app.getRequestHandler(), close: () => app.close() };
}
