import { TroupeError } from "../../errors.ts";

export interface Hop {
  url: URL;
  method: string;
  headers: [string, string][];
  body?: ArrayBuffer;
}

// Any other header may be a credential, whatever it is called.
const HARMLESS_HEADERS = ["accept", "accept-language", "user-agent"];

export function checkedUrl(address: string, base?: URL) {
  const url = URL.parse(address, base);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new TroupeError(
      "invalid",
      "Troupe fetches only web addresses, which start with http:// or https://.",
    );
  }
  if (url.username || url.password) {
    throw new TroupeError(
      "invalid",
      "Troupe does not fetch an address that holds a user name or a password.",
    );
  }
  return url;
}

/** The request that follows a redirect. See https://fetch.spec.whatwg.org/#http-redirect-fetch */
export function nextHop(hop: Hop, status: number, location: string): Hop {
  const url = checkedUrl(location, hop.url);
  const becomesGet = status === 303 ? hop.method !== "HEAD" : status < 303 && hop.method === "POST";
  const next = becomesGet
    ? { url, method: "GET", headers: hop.headers.filter(([name]) => !name.startsWith("content-")) }
    : { ...hop, url };
  if (url.origin === hop.url.origin) return next;
  if (hop.body && !becomesGet) {
    throw new TroupeError(
      "forbidden",
      `${hop.url.host} wants the request sent on to ${url.origin}, which Troupe does not do. Use that address if you trust it.`,
    );
  }
  return { ...next, headers: next.headers.filter(([name]) => HARMLESS_HEADERS.includes(name)) };
}
