import type { ReactNode } from "react";
import { cn } from "./ui/cn.ts";

const WIDTHS = { narrow: "max-w-3xl", normal: "max-w-5xl", wide: "max-w-7xl" };

/** The margins and measure of an ordinary page. */
export function Page({ width = "normal", children }: { width?: keyof typeof WIDTHS; children: ReactNode }) {
  return <div className={cn("mx-auto w-full px-4 py-6 sm:px-8 sm:py-8", WIDTHS[width])}>{children}</div>;
}
