import Link from "next/link";
import { StepMark } from "@/app/_components/step-mark.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import type { Step } from "./steps.ts";

const SHOWN = [
  { step: "owner", label: "Account" },
  { step: "model", label: "Model" },
  { step: "reply", label: "First reply" },
  { step: "cap", label: "Daily cap" },
  { step: "discord", label: "Bot" },
] as const;

export function Progress({
  current,
  finished = {},
}: {
  current: Step;
  finished?: Partial<Record<Step, boolean>>;
}) {
  return (
    <nav aria-label="Set-up steps" className="mb-8">
      <ol className="flex items-center gap-2 sm:gap-3">
        {SHOWN.map(({ step, label }, index) => {
          const isCurrent = step === current;
          const style = cn(
            "flex items-center gap-2 rounded-full font-medium",
            !isCurrent && "text-muted-foreground",
          );
          const content = (
            <>
              <StepMark number={index + 1} done={finished[step] ?? false} current={isCurrent} />
              <span className={cn("whitespace-nowrap", !isCurrent && "max-sm:sr-only")}>{label}</span>
            </>
          );
          return (
            <li
              key={step}
              aria-current={isCurrent ? "step" : undefined}
              className="flex not-last:grow items-center gap-2 not-last:after:h-px not-last:after:grow not-last:after:bg-input sm:gap-3"
            >
              {finished.model && step !== "owner" ? (
                <Link href={`/setup?step=${step}`} className={cn(style, "hover:text-foreground")}>
                  {content}
                </Link>
              ) : (
                <span className={style}>{content}</span>
              )}
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
