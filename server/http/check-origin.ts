import { TroupeError } from "../errors.ts";

export const FOREIGN_ORIGIN =
  "This request did not come from Troupe's own pages. Behind a proxy, set TROUPE_URL to the public address.";

export const isWrite = (method: string | undefined) => method !== "GET" && method !== "HEAD";

/**
 * A browser attaches its cookie to a request from any page, so a write must show that it comes from ours. A
 * program sends no origin, and that is allowed as long as it does not rely on a cookie.
 */
export function checkOrigin(
  request: Request,
  { publicUrl, hasSession }: { publicUrl?: string; hasSession: boolean },
) {
  if (!isWrite(request.method)) return;
  const origin = request.headers.get("origin");
  if (origin === null ? !hasSession : isOurOrigin(origin, request.headers.get("host"), publicUrl)) return;
  throw new TroupeError("forbidden", FOREIGN_ORIGIN);
}

export function isOurOrigin(origin: string, host: string | null | undefined, publicUrl: string | undefined) {
  const url = URL.parse(origin);
  if (!url) return false;
  const declared = publicUrl === undefined ? undefined : new URL(publicUrl);
  if (url.origin === declared?.origin) return true;
  // Anyone on the way can write a page at the plain twin of an https address.
  if (declared?.protocol === "https:" && url.host === declared.host) return false;
  return url.host === host;
}
