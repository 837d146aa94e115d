import { posix } from "node:path";

/** The path as a router sees it, so that another spelling cannot get around a limit. */
export function routedPath(target: string): string | undefined {
  try {
    const { pathname } = new URL(target.startsWith("/") ? `http://host${target}` : target);
    return posix.normalize(decodeURIComponent(pathname));
  } catch {
    return undefined;
  }
}

/** Whether the web runtime answers there, and not a page or next-auth. */
export const isApiPath = (path: string) =>
  /^\/v1(\/|$)/.test(path) || (path.startsWith("/api/") && !path.startsWith("/api/auth"));
