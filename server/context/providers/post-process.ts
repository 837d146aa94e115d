import type { RequestOptions } from "./request-options.ts";
import type { ResolvedItem } from "./resolve-media.ts";

/** Makes one item of neighbours that share a role and a `joinKey`. */
export function joinNeighbours(items: readonly ResolvedItem[]): ResolvedItem[] {
  const joined: ResolvedItem[] = [];
  for (const item of items) {
    const above = joined.at(-1);
    // The bytes up to the boundary may be cached already, so nothing is added to that item.
    if (item.joinKey && above?.joinKey === item.joinKey && above.role === item.role && !above.cacheBoundary) {
      joined[joined.length - 1] = {
        ...above,
        text: `${above.text}\n${item.text}`,
        cacheBoundary: item.cacheBoundary,
      };
    } else joined.push(item);
  }
  return joined;
}

/** Parts the system message from the rest, and gives items the roles that the preset's post-processing asks for. */
export function postProcess(
  items: readonly ResolvedItem[],
  mode: RequestOptions["postProcessing"],
): { system: ResolvedItem[]; rest: ResolvedItem[] } {
  const asUser = (item: ResolvedItem): ResolvedItem => ({ ...item, role: "user" });
  if (mode === "single") {
    const isNote = (item: ResolvedItem) =>
      item.role === "system" && item.zone !== "system" && !item.presetRole;
    return { system: [], rest: items.map((item) => (isNote(item) || item.toolCalls ? item : asUser(item))) };
  }
  const firstTurn = items.findIndex((item) => item.zone !== "system" || item.role !== "system");
  const system = items.slice(0, firstTurn === -1 ? undefined : firstTurn);
  const rest = items.slice(system.length);
  if (mode !== "semi" && mode !== "strict") return { system, rest };
  return { system, rest: rest.map((item) => (isPresetSystem(item) ? asUser(item) : item)) };
}

export function isPresetSystem(item: ResolvedItem): boolean {
  return item.role === "system" && item.presetRole === true;
}
