"use client";

import { Switch as Primitive } from "radix-ui";
import type { ComponentProps } from "react";
import { cn } from "./cn.ts";
import { useFieldControl } from "./field-control.ts";

export function Switch({ className, ...props }: ComponentProps<typeof Primitive.Root>) {
  return (
    <Primitive.Root
      className={cn(
        "relative inline-flex h-5 w-9 shrink-0 items-center rounded-full bg-control p-0.5 transition-colors",
        "after:absolute after:-inset-1 disabled:cursor-not-allowed disabled:opacity-50 aria-checked:bg-primary",
        className,
      )}
      {...useFieldControl(props)}
    >
      <Primitive.Thumb className="size-4 rounded-full bg-card shadow-sm transition-transform data-[state=checked]:translate-x-4 forced-colors:border" />
    </Primitive.Root>
  );
}
