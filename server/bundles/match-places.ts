import { type Channel, placeName } from "../spaces/channel-path.ts";
import type { BundleChannel } from "./bundle-schema.ts";

type Place = Pick<
  Channel,
  "id" | "platformId" | "parentId" | "kind" | "name" | "restricted" | "ageRestricted"
>;

export type PlaceMatches = ReturnType<typeof matchPlaces>;

const fold = (name = "") => name.normalize("NFKC").trim().toLowerCase();

/** Outermost first. A damaged file may have parents in a ring. */
function pathsIn<Known extends Place>(places: Known[]) {
  const byId = new Map(places.map((place) => [place.id, place]));
  return (place: Known) => {
    const path = [place];
    for (
      let parent = byId.get(place.parentId ?? "");
      parent && path.length < 3;
      parent = byId.get(parent.parentId ?? "")
    )
      path.unshift(parent);
    return path;
  };
}

/**
 * Pairs the file's places with this server's: by the platform's id, else by a name that only one on each side has.
 * What was written for a closed or age-restricted place never goes to an open one by name.
 */
export function matchPlaces(
  theirs: BundleChannel[],
  ours: Place[],
  { samePlatform }: { samePlatform: boolean },
) {
  const [theirPath, ourPath] = [pathsIn(theirs), pathsIn(ours)];
  const pairs = new Map<string, Place>();
  const refusals = new Map<string, string>();
  const taken = new Set<string>();

  /** A thread is as closed as its channel. */
  const marked = (place: Place, mark: "restricted" | "ageRestricted") =>
    ourPath(place).some((one) => one[mark] && (one === place || one.kind !== "category"));
  function objection(from: Place, to: Place) {
    if (from.restricted && !marked(to, "restricted")) return "is open to everyone here, and was private";
    if (from.ageRestricted && !marked(to, "ageRestricted")) return "is not age-restricted here, as it was";
    return undefined;
  }

  function pairBy(keyOf: (place: Place, path: Place[]) => string, object?: typeof objection) {
    const free = Map.groupBy(
      ours.filter(({ id }) => !taken.has(id)),
      (place) => keyOf(place, ourPath(place)),
    );
    const open = theirs.filter(({ id }) => !pairs.has(id) && !refusals.has(id));
    for (const [key, [from, rival]] of Map.groupBy(open, (place) => keyOf(place, theirPath(place)))) {
      const [to, namesake] = free.get(key) ?? [];
      if (!from || !to || rival || namesake) continue;
      taken.add(to.id);
      const reason = object?.(from, to);
      if (reason) refusals.set(from.id, reason);
      else pairs.set(from.id, to);
    }
  }

  if (samePlatform) pairBy(({ platformId }) => platformId);
  pairBy(({ kind, name }, path) => JSON.stringify([kind, fold(name), fold(path.at(-2)?.name)]), objection);
  // One platform's channels are another's topics.
  const looseKey = ({ kind, name }: Place, path: Place[]) =>
    JSON.stringify([
      kind === "category",
      fold(name),
      samePlatform && kind === "thread" && fold(path.at(-2)?.name),
    ]);
  pairBy(looseKey, objection);

  const matched = theirs.flatMap((from) => {
    const to = pairs.get(from.id);
    if (!to) return [];
    const above = ourPath(to).map(({ id }) => id);
    // What it inherited there and would not inherit here becomes its own, so that a category's rules are not lost.
    const path = theirPath(from);
    const stillAbove = path.slice(0, -1).findLastIndex(({ id }) => above.includes(pairs.get(id)?.id ?? ""));
    const sources = path.slice(stillAbove + 1);
    return { id: to.id, platformId: to.platformId, label: placeName(to), depth: above.length, sources };
  });

  return {
    /** This server's places, outermost first, each with the file's places whose settings it takes, likewise. */
    matched: matched.toSorted((a, b) => a.depth - b.depth),
    /** The one place that stands for this one. */
    pairOf: (id: string) => pairs.get(id),
    heirsOf: (id: string) => matched.filter(({ sources }) => sources.some((source) => source.id === id)),
    whyNot(id: string) {
      const from = theirs.find((place) => place.id === id);
      if (!from) return "Its channel is not in the file.";
      const isNamesake = (place: Place) =>
        looseKey(place, ourPath(place)) === looseKey(from, theirPath(from));
      const reason =
        refusals.get(id) ??
        (ours.some(isNamesake) ? "cannot be told from others of its name" : "is not in this server");
      return `${placeName(from).replace(/^t/, "T")} ${reason}.`;
    },
  };
}
