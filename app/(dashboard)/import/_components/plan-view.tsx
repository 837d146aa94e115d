import { Advanced } from "@/app/_components/advanced.tsx";
import { Alert } from "@/app/_components/ui/alert.tsx";
import { Badge } from "@/app/_components/ui/badge.tsx";
import type { Tone } from "@/app/_components/ui/tone.ts";
import { type Plan, type Step, VERDICT_NAMES } from "@/server/bundles/plan.ts";

const GROUPS: { verdict: Step["verdict"]; before: string; tone: Tone }[] = [
  { verdict: "added", before: "To add", tone: "success" },
  { verdict: "changed", before: "To change", tone: "info" },
  { verdict: "kept", before: "To keep", tone: "neutral" },
  { verdict: "skipped", before: "To skip", tone: "warning" },
];

/** What a server's configuration will do here, or once `done` has done. */
export function PlanView({ plan: { steps, cautions }, done }: { plan: Plan; done: boolean }) {
  const of = (verdict: Step["verdict"]) => steps.filter((step) => step.verdict === verdict);
  const same = of("same");
  return (
    <div className="space-y-4">
      {cautions.length > 0 && (
        <Alert tone="warning" title={done ? "Check these now" : "Check these before you import"}>
          <ul className="list-disc space-y-1 pl-4">
            {cautions.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </Alert>
      )}
      {GROUPS.map(({ verdict, before, tone }) => {
        const label = done ? VERDICT_NAMES[verdict] : before;
        return (
          of(verdict).length > 0 && (
            <section
              key={verdict}
              aria-label={label}
              className="grid gap-x-3 gap-y-2 sm:grid-cols-[6.5rem_1fr]"
            >
              <h3 className="flex items-start">
                <Badge tone={tone}>{label}</Badge>
              </h3>
              <Steps steps={of(verdict)} />
            </section>
          )
        );
      })}
      {same.length > 0 && (
        <Advanced
          label={same.length === steps.length ? "All of it is here already" : `${same.length} already here`}
        >
          <Steps steps={same} />
        </Advanced>
      )}
    </div>
  );
}

function Steps({ steps }: { steps: Step[] }) {
  return (
    <ul className="wrap-anywhere space-y-1.5">
      {steps.map(({ subject, details }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two things can have one name, and the list is never reordered
        <li key={index}>
          {subject}
          <p className="whitespace-pre-line text-muted-foreground empty:hidden">{details.join("\n")}</p>
        </li>
      ))}
    </ul>
  );
}
