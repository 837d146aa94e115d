"use client";

import { Tabs as Primitive } from "radix-ui";
import type { ComponentProps } from "react";
import { cn } from "./cn.ts";

export const Tabs = Primitive.Root;

export function TabsList({ className, ...props }: ComponentProps<typeof Primitive.List>) {
  return (
    <Primitive.List
      className={cn("flex gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--border)]", className)}
      {...props}
    />
  );
}

export function TabsTrigger({ className, ...props }: ComponentProps<typeof Primitive.Trigger>) {
  return (
    <Primitive.Trigger
      className={cn(
        "flex h-10 shrink-0 items-center gap-1.5 rounded-t-md border-transparent border-b-2 px-2.5 font-medium",
        "text-muted-foreground -outline-offset-2 transition-colors hover:text-foreground disabled:opacity-50",
        "aria-selected:border-primary aria-selected:text-foreground [&>svg]:size-4",
        className,
      )}
      {...props}
    />
  );
}

export function TabsContent({ className, ...props }: ComponentProps<typeof Primitive.Content>) {
  return <Primitive.Content className={cn("mt-5 rounded-sm", className)} {...props} />;
}
