interface Row {
  name: string;
  depth: number;
}

/** The places whose name matches, with those they lie in and those that lie in them. `places` is in tree order. */
export function searchPlaces<Place extends Row>(places: Place[], search: string): Place[] {
  const wanted = plain(search.trim().replace(/^#/, ""));
  const kept = new Set<Place>();
  let path: Place[] = [];
  for (const place of places) {
    path = [...path.slice(0, place.depth), place];
    if (path.some(({ name }) => plain(name).includes(wanted))) for (const step of path) kept.add(step);
  }
  return [...kept];
}

// Discord writes a channel's spaces as hyphens.
const plain = (text: string) => text.toLowerCase().replaceAll("-", " ");
