"use client";

import { useState } from "react";
import { cn } from "../ui/cn.ts";

const isLong = (text: string) => text.length > 800 || text.split("\n").length > 10;

/** A long text starts folded, unless `whole` asks for all of it. */
export function BlockText({ text, whole }: { text: string; whole?: boolean }) {
  const [unfolded, setUnfolded] = useState(false);
  const folds = !whole && isLong(text);
  return (
    <div>
      <p
        className={cn(
          "wrap-anywhere whitespace-pre-wrap font-mono text-code text-foreground/85",
          folds && !unfolded && "line-clamp-6",
        )}
      >
        {text}
      </p>
      {folds && (
        <button
          type="button"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
          className="link h-6 text-xs"
        >
          {unfolded ? "Show less" : "Show all"}
        </button>
      )}
    </div>
  );
}
