import type { ReactNode } from "react";
import { cn } from "./ui/cn.ts";
import type { Tone } from "./ui/tone.ts";

const colours: Record<Tone, string> = {
  neutral: "text-control",
  primary: "text-primary",
  success: "text-success",
  warning: "text-warning",
  danger: "text-danger",
  info: "text-info",
};

interface StatusDotProps {
  tone: Tone;
  /** For work under way. */
  pulse?: boolean;
  className?: string;
  /** The state in words, because colour alone does not reach everybody. */
  children?: ReactNode;
}

export function StatusDot({ tone, pulse, className, children }: StatusDotProps) {
  return (
    <span className={cn("inline-flex items-center gap-2", className)}>
      <span
        className={cn(
          "size-2 shrink-0 rounded-full bg-current ring-3 ring-current/15",
          colours[tone],
          pulse && "animate-pulse",
        )}
      />
      {children}
    </span>
  );
}
