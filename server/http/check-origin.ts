import { TroupeError } from "../errors.ts";

/**
 * A browser attaches its cookie to a request from any page, so a write must show that it comes from ours. A
 * program sends no origin, and that is allowed as long as it does not rely on a cookie.
 */
export function checkOrigin(
  request: Request,
  { publicUrl, hasSession }: { publicUrl?: string; hasSession: boolean },
) {
  if (request.method === "GET" || request.method === "HEAD") return;
  const origin = request.headers.get("origin");
  if (origin === null ? !hasSession : isOurs(origin, request, publicUrl)) return;
  throw new TroupeError(
    "forbidden",
    "This request did not come from Troupe's own pages. Behind a proxy, set TROUPE_URL to the public address.",
  );
}

function isOurs(origin: string, request: Request, publicUrl: string | undefined) {
  const url = URL.parse(origin);
  if (!url) return false;
  return (
    url.host === request.headers.get("host") ||
    (publicUrl !== undefined && url.origin === new URL(publicUrl).origin)
  );
}
