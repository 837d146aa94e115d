import { type Plan, VERDICT_NAMES, VERDICTS } from "../server/bundles/plan.ts";
import type { FileSummary } from "../server/formats/summarise.ts";

const LABELS = { changed: "Changed", unsupported: "Unsupported" };

/** A file for the terminal. Its words are a stranger's, so they may hold no control characters. */
export function describeFile(
  { name, format, contents, notes, plan }: FileSummary & { plan?: Plan },
  outcomes: string[] = [],
): string {
  const details = [
    contents.join(", "),
    ...outcomes,
    ...(plan ? describeSteps(plan) : []),
    ...notes.map(({ kind, text }) => `${LABELS[kind]}: ${text}`),
    ...(plan?.cautions.map((text) => `Check: ${text}`) ?? []),
  ];
  return [`${name} (${format})`, ...details.filter(Boolean).map((line) => `  ${line}`)]
    .map((line) => line.replace(/\p{Cc}/gu, " "))
    .join("\n");
}

const describeSteps = ({ steps }: Plan) =>
  VERDICTS.flatMap((verdict) => steps.filter((step) => step.verdict === verdict)).flatMap(
    ({ verdict, subject, details }) => [
      `${VERDICT_NAMES[verdict]}: ${subject}`,
      ...details.map((line) => `  ${line}`),
    ],
  );
