/** What an import does with one thing. `kept` differs in the file, and stays as the server has it. */
export type Verdict = "added" | "changed" | "kept" | "skipped" | "same";

export const VERDICT_NAMES: Record<Verdict, string> = {
  added: "Added",
  changed: "Changed",
  kept: "Kept",
  skipped: "Skipped",
  same: "Already here",
};

export const VERDICTS = Object.keys(VERDICT_NAMES) as Verdict[];

export interface Step {
  verdict: Verdict;
  /** Such as "Persona Bard". */
  subject: string;
  /** What changes, or the reason. */
  details: string[];
}

/** A preview and an import give the same account, since a preview is an import that is rolled back. */
export interface Plan {
  steps: Step[];
  /** Where the result is more open, or more costly, than a reader would assume. */
  cautions: string[];
}

/** "3 added, 1 kept". */
export function tallyOf({ steps }: Plan) {
  return VERDICTS.flatMap((verdict) => {
    const { length } = steps.filter((step) => step.verdict === verdict);
    return length > 0 ? `${length} ${VERDICT_NAMES[verdict].toLowerCase()}` : [];
  }).join(", ");
}
