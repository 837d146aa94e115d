import type { ReactNode } from "react";
import { CopyButton } from "./copy-button.tsx";
import { cn } from "./ui/cn.ts";
import { ScrollRegion } from "./ui/scroll-region.tsx";

interface CodeBlockProps {
  code: string;
  /** The language, or any short caption. */
  label?: string;
  /** Breaks long lines, as prose such as a prompt needs. */
  wrap?: boolean;
  className?: string;
  /** A highlighted rendering of `code`. */
  children?: ReactNode;
}

export function CodeBlock({ code, label = "text", wrap, className, children }: CodeBlockProps) {
  return (
    <div className={cn("relative min-w-0 rounded-lg border bg-sidebar", className)}>
      <div className="flex h-9 items-center justify-between gap-2 border-b pr-1 pl-3">
        <span className="truncate text-muted-foreground text-xs">{label}</span>
        <CopyButton text={code} label="Copy code" />
      </div>
      <ScrollRegion>
        <pre className={cn("p-3 text-code", wrap ? "wrap-anywhere whitespace-pre-wrap" : "w-fit")}>
          {children ?? <code>{code}</code>}
        </pre>
      </ScrollRegion>
    </div>
  );
}
