"use client";

import { type ComponentProps, useEffect, useRef, useState } from "react";
import type { PromptView } from "@/server/inspector/describe-prompt.ts";
import { Badge } from "../ui/badge.tsx";

/** The key of the first block that the latest edit changed. */
export function useChangedBlock(blocks: PromptView["blocks"] | undefined) {
  const [seen, setSeen] = useState<{ blocks: typeof blocks; changedKey?: string }>({ blocks });
  if (blocks && blocks !== seen.blocks) {
    const before = new Map(seen.blocks?.map(({ key, text }) => [key, text]));
    // The clock changes by itself.
    const changed = blocks.find(({ key, tag, text }) => tag !== "CLOCK" && text !== before.get(key));
    setSeen({ blocks, changedKey: seen.blocks && changed?.key });
  }
  return seen.changedKey;
}

/** Marks a block and brings it into view. Only the preview scrolls: the page must hold still under the caret. */
export function BlockMark({ tone, children }: Pick<ComponentProps<typeof Badge>, "tone" | "children">) {
  const mark = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const pane = mark.current?.closest("[data-preview-pane]");
    if (!mark.current || !pane) return;
    const offset = mark.current.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    if (offset < 0 || offset > pane.clientHeight / 3) pane.scrollBy({ top: offset - 48 });
  }, []);

  return (
    <Badge ref={mark} tone={tone}>
      {children}
    </Badge>
  );
}
