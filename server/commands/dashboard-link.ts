import { othersWith } from "../processes/this-process.ts";
import type { Services } from "../services.ts";

/** A page's whole address, in the brackets that keep a platform from unfolding it. */
export function dashboardLink({ config: { publicUrl, host, port }, process: self }: Services, path: string) {
  const elsewhere = self.roles.includes("web") ? undefined : othersWith(self, "web")[0]?.url;
  const origin =
    publicUrl ?? elsewhere ?? `http://${/^(0\.0\.0\.0|::1?)$/.test(host) ? "localhost" : host}:${port}`;
  return `<${origin}${path}>`;
}
