import type { ComponentProps } from "react";
import { cn } from "./cn.ts";

/** Lets wide content scroll sideways, by keyboard too, instead of widening the page. */
export function ScrollRegion({ className, ...props }: ComponentProps<"div">) {
  return (
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what can take the focus.
      tabIndex={0}
      className={cn("relative overflow-x-auto rounded-[inherit] -outline-offset-2", className)}
      {...props}
    />
  );
}
