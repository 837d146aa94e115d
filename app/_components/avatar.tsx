"use client";

import { Avatar as Primitive } from "radix-ui";
import type { CSSProperties } from "react";
import { monogram } from "./monogram.ts";
import { cn } from "./ui/cn.ts";

const sizes = {
  xs: "size-5 text-[0.5625rem]",
  sm: "size-6 text-[0.625rem]",
  md: "size-8 text-xs",
  lg: "size-12 text-base",
  xl: "size-20 text-2xl",
};

interface AvatarProps {
  name: string;
  /** An address on this site. The initials show while it loads, and if it fails. */
  src?: string | null;
  size?: keyof typeof sizes;
  /** Characters and people are round; servers are square. */
  shape?: "round" | "square";
  className?: string;
}

/** Hidden from screen readers, because the name always stands beside it. */
export function Avatar({ name, src, size = "md", shape = "round", className }: AvatarProps) {
  const { initials, hue } = monogram(name);
  const tint: CSSProperties & { "--hue": number } = { "--hue": hue };
  return (
    <Primitive.Root
      aria-hidden
      className={cn(
        "inline-flex shrink-0 select-none overflow-hidden align-middle outline outline-foreground/10 -outline-offset-1",
        shape === "round" ? "rounded-full" : "rounded-[28%]",
        sizes[size],
        className,
      )}
    >
      <Primitive.Image src={src ?? undefined} alt="" className="size-full object-cover" />
      <Primitive.Fallback
        style={tint}
        // Drawn by CSS, so that the initials are no part of the text of a button around them.
        data-initials={initials}
        className={cn(
          "grid size-full place-items-center font-semibold leading-none before:content-[attr(data-initials)]",
          "bg-[oklch(0.92_0.045_var(--hue))] text-[oklch(0.4_0.09_var(--hue))]",
          "dark:bg-[oklch(0.33_0.055_var(--hue))] dark:text-[oklch(0.88_0.07_var(--hue))]",
        )}
      />
    </Primitive.Root>
  );
}
