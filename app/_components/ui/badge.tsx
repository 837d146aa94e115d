import type { ComponentProps } from "react";
import { cn } from "./cn.ts";
import { type Tone, toneSurface } from "./tone.ts";

export function Badge({ tone = "neutral", className, ...props }: ComponentProps<"span"> & { tone?: Tone }) {
  return (
    <span
      className={cn(
        "inline-flex h-5 w-fit shrink-0 items-center gap-1 whitespace-nowrap rounded-md border px-1.5",
        "font-medium text-xs tabular-nums [&>svg]:size-3",
        toneSurface[tone],
        className,
      )}
      {...props}
    />
  );
}
