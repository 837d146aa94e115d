"use client";

import type { ComponentProps } from "react";
import { cn } from "./cn.ts";
import { useFieldControl } from "./field-control.ts";
import { controlSurface } from "./surfaces.ts";

interface TextareaProps extends ComponentProps<"textarea"> {
  /** For prompts. */
  mono?: boolean;
}

/** Grows with its text, from `rows` lines up to most of the screen. */
export function Textarea({ mono, rows = 3, className, style, ...props }: TextareaProps) {
  return (
    <textarea
      rows={rows}
      // `field-sizing` ignores `rows`, so the minimum is restated: the lines, the padding and the border.
      style={{ minHeight: `calc(${rows}lh + 1rem + 2px)`, ...style }}
      className={cn(
        controlSurface,
        "field-sizing-content block max-h-[60dvh] py-2 supports-[field-sizing:content]:resize-none",
        mono && "font-mono text-code",
        className,
      )}
      {...useFieldControl(props)}
    />
  );
}
