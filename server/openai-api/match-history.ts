export interface Node {
  id: string;
  parentId: string | null;
  position: number;
}

/**
 * Finds as much of the beginning of a history as one branch of a tree holds, in order. The branch may hold more: a
 * client drops its oldest messages as its window fills, and its person deletes others. `nodes` has parents first.
 * Returns a node for each turn that was found.
 */
export function matchHistory<Stored extends Node, Turn>(
  nodes: readonly Stored[],
  turns: readonly Turn[],
  isSame: (node: Stored, turn: Turn) => boolean,
): Stored[] {
  const fits = (node: Stored, index: number) => {
    const turn = turns[index];
    return turn !== undefined && isSame(node, turn);
  };
  const foundBy = new Map<string | null, number>();
  let [end, most]: [Stored | undefined, number] = [undefined, 0];
  for (const node of nodes) {
    const above = foundBy.get(node.parentId) ?? 0;
    const count = above + Number(fits(node, above));
    foundBy.set(node.id, count);
    if (count > above && count >= most) [end, most] = [node, count];
  }

  // On the way back up, a turn that the branch has twice, such as "Go on", is taken for the later one.
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const found: Stored[] = [];
  for (let node = end; node && found.length < most; node = byId.get(node.parentId ?? ""))
    if (fits(node, most - 1 - found.length)) found.unshift(node);
  // One "Yes" in the middle of another talk is chance, and would bring along that talk's notes and variables.
  return found.length === 1 && found[0]?.position !== 0 ? [] : found;
}
