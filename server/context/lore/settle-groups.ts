import type { Candidate } from "./compile-book.ts";

interface Contest {
  /** By group, the entry that fired for it in an earlier pass. */
  winners: ReadonlyMap<string, Candidate>;
  isSticky: (candidate: Candidate) => boolean;
  usesScoring: (candidate: Candidate) => boolean;
  score: (candidate: Candidate) => number;
  random: () => number;
}

/** Leaves one entry of each group, or all of its sticky ones. It returns the others, each with whom it lost to. */
export function settleGroups(due: readonly Candidate[], contest: Contest) {
  const losers = new Map<Candidate, { group: string; winner: Candidate }>();
  const groups = new Map<string, Candidate[]>();
  for (const candidate of due) {
    for (const group of candidate.compiled.groups) {
      const winner = contest.winners.get(group);
      if (winner) losers.set(candidate, { group, winner });
      else if (!groups.get(group)?.push(candidate)) groups.set(group, [candidate]);
    }
  }

  for (const [group, all] of groups) {
    const members = all.filter((member) => !losers.has(member));
    const winner = members.find(contest.isSticky) ?? choose(members, contest);
    if (!winner) continue;
    for (const member of members) {
      if (member !== winner && !contest.isSticky(member)) losers.set(member, { group, winner });
    }
  }
  return losers;
}

function choose(members: Candidate[], { usesScoring, score, random }: Contest): Candidate | undefined {
  if (members.length < 2) return members[0];
  const scores = members.some(usesScoring) ? members.map(score) : [];
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  const left = members.filter((member, index) => !usesScoring(member) || scores[index] === best);

  const [preferred] = left
    .filter(({ compiled }) => compiled.entry.groupOverride)
    .sort((a, b) => b.compiled.entry.order - a.compiled.entry.order);
  if (preferred || left.length === 1) return preferred ?? left[0];

  let draw = random() * left.reduce((sum, { compiled }) => sum + compiled.entry.groupWeight, 0);
  for (const member of left) {
    draw -= member.compiled.entry.groupWeight;
    if (draw < 0) return member;
  }
  return left[0];
}
