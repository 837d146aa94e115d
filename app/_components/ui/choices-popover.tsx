"use client";

import { Popover } from "radix-ui";
import type { ComponentProps } from "react";
import { cn } from "./cn.ts";
import { floatingSurface } from "./surfaces.ts";

/** The list that opens under a picker's `Popover.Trigger`, as wide as that unless `className` says otherwise. */
export function ChoicesPopover({ className, ...props }: ComponentProps<typeof Popover.Content>) {
  return (
    <Popover.Portal>
      <Popover.Content
        aria-label="Choices"
        align="start"
        sideOffset={4}
        collisionPadding={8}
        className={cn(
          floatingSurface,
          "flex max-h-(--radix-popover-content-available-height) w-(--radix-popover-trigger-width) min-w-64 flex-col",
          className,
        )}
        {...props}
      />
    </Popover.Portal>
  );
}
