const HERE = "http://troupe.invalid";

/** Anyone can write a link's `next`, so whatever would leave this site becomes the front page. */
export function sameSitePath(next: unknown) {
  const url = typeof next === "string" && next.startsWith("/") ? URL.parse(next, HERE) : null;
  // Dot segments can leave a path that starts with two slashes, which a browser reads as a host.
  if (url?.origin !== HERE || url.pathname.startsWith("//")) return "/";
  // Next marks its own requests for a page with this parameter.
  if (url.searchParams.has("_rsc")) url.searchParams.delete("_rsc");
  return url.pathname + url.search;
}

/** The sign-in page, which then leads on to `wanted`. */
export function signInPath(wanted: string | null) {
  const next = sameSitePath(wanted);
  return next === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(next)}`;
}
