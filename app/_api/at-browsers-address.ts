import { NextRequest } from "next/server";

/**
 * Next calls every request's host `localhost`, and next-auth would have Discord send the browser there, away
 * from its cookies. With `TROUPE_URL` set, next-auth puts that address in place of this one.
 */
export async function atBrowsersAddress(request: NextRequest) {
  const { method, headers } = request;
  const { protocol, pathname, search } = new URL(request.url);
  const url = URL.parse(pathname + search, `${protocol}//${headers.get("host")}`)?.href ?? request.url;
  const body = method === "POST" ? await request.arrayBuffer() : undefined;
  return Object.defineProperty(new NextRequest(url, { method, headers, body }), "url", { value: url });
}
