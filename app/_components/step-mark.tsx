import { Check } from "lucide-react";
import { cn } from "./ui/cn.ts";

/** A step's number, or a tick once it is done. */
export function StepMark({ number, done, current }: { number: number; done: boolean; current?: boolean }) {
  return (
    <span
      className={cn(
        "grid size-6 shrink-0 place-items-center rounded-full border border-input bg-card font-medium text-muted-foreground text-xs",
        done && "border-success/30 bg-success-soft text-success",
        current && "border-primary bg-primary text-primary-foreground",
      )}
    >
      {done ? <Check role="img" aria-label="Done" className="size-3.5" /> : <span aria-hidden>{number}</span>}
    </span>
  );
}
