"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { useCurrentSpace } from "@/app/_api/use-current-space.ts";
import { useMemoryStatus } from "@/app/_api/use-memory-status.ts";
import { Badge } from "@/app/_components/ui/badge.tsx";
import { cn } from "@/app/_components/ui/cn.ts";

const TABS = [
  { path: "/memory", label: "Memories" },
  { path: "/memory/review", label: "Review" },
  { path: "/memory/documents", label: "Documents" },
  { path: "/memory/conversations", label: "Conversations" },
  { path: "/memory/changes", label: "Recent changes" },
  { path: "/memory/try", label: "Try a message" },
];

export function MemoryTabs() {
  const { href } = useCurrentSpace();
  const waiting = useMemoryStatus()?.waiting ?? 0;
  const current = usePathname().split("/").slice(0, 3).join("/");
  // A phone shows only some of the tabs. This runs again when the count arrives and moves them.
  const reveal = (tab: HTMLElement | null) => tab?.parentElement?.scrollTo({ left: tab.offsetLeft - 100 });
  return (
    <nav
      aria-label="Memory"
      className="relative mb-5 flex gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--border)]"
    >
      {TABS.map(({ path, label }) => (
        <Link
          key={path}
          href={href(path)}
          aria-current={path === current ? "page" : undefined}
          ref={path === current ? reveal : undefined}
          className={cn(
            "flex h-10 shrink-0 items-center gap-1.5 rounded-t-md border-b-2 px-2.5 font-medium -outline-offset-2 transition-colors",
            path === current
              ? "border-primary"
              : "border-transparent text-muted-foreground hover:text-foreground",
          )}
        >
          {label}
          {path === "/memory/review" && waiting > 0 && (
            <Badge tone="warning">{waiting.toLocaleString("en")}</Badge>
          )}
        </Link>
      ))}
    </nav>
  );
}
