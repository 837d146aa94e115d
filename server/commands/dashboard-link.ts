import type { Services } from "../services.ts";

/** A page's whole address, in the brackets that keep a platform from unfolding it. */
export function dashboardLink({ config: { publicUrl, host, port } }: Services, path: string) {
  const origin = publicUrl ?? `http://${/^(0\.0\.0\.0|::1?)$/.test(host) ? "localhost" : host}:${port}`;
  return `<${origin}${path}>`;
}
