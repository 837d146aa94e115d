import type { ReactNode } from "react";
import { Logo } from "./logo.tsx";
import { ThemeToggle } from "./theme-toggle.tsx";
import { cn } from "./ui/cn.ts";

/** The frame of the pages that come before the dashboard. */
export function Doorway({ className, children }: { className?: string; children: ReactNode }) {
  return (
    <div className="flex min-h-dvh flex-col bg-[radial-gradient(60rem_24rem_at_50%_-8rem,var(--color-primary-soft),transparent)]">
      <header className="flex h-14 shrink-0 items-center justify-between px-4 sm:px-6">
        <Logo />
        <ThemeToggle />
      </header>
      <main className={cn("mx-auto w-full px-4 pb-12", className)}>{children}</main>
    </div>
  );
}
