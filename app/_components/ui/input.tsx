"use client";

import type { ComponentProps } from "react";
import { cn } from "./cn.ts";
import { useFieldControl } from "./field-control.ts";
import { controlSurface } from "./surfaces.ts";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input className={cn(controlSurface, "h-9", className)} {...useFieldControl(props)} />;
}
