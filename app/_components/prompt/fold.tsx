"use client";

import { type ReactNode, useState } from "react";
import { cn } from "../ui/cn.ts";

const isLong = (text: string) => text.length > 800 || text.split("\n").length > 10;

interface FoldProps {
  /** What the children show. */
  text: string;
  whole?: boolean;
  children: ReactNode;
}

/** A long text starts folded, unless `whole` asks for all of it. */
export function Fold({ text, whole, children }: FoldProps) {
  const [unfolded, setUnfolded] = useState(false);
  const folds = !whole && isLong(text);
  return (
    <div>
      <div
        className={cn(folds && !unfolded && "mask-b-from-24 mask-b-to-32 max-h-32 overflow-clip")}
        // The keyboard can reach a link below the fold.
        onFocusCapture={() => setUnfolded(true)}
      >
        {children}
      </div>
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
