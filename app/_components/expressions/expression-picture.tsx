"use client";

import { type ReactNode, useState } from "react";
import { cn } from "../ui/cn.ts";

interface ExpressionPictureProps {
  src: string | null;
  alt: string;
  className: string;
  /** Stands in if there is no picture, or it fails to load. */
  fallback: ReactNode;
}

export function ExpressionPicture({ src, alt, className, fallback }: ExpressionPictureProps) {
  const [failed, setFailed] = useState<string>();
  if (!src || failed === src) return fallback;
  return (
    // biome-ignore lint/performance/noImgElement: Next's optimiser has no session, so it could not load this.
    <img
      src={src}
      alt={alt}
      loading="lazy"
      onError={() => setFailed(src)}
      className={cn("object-contain", className)}
    />
  );
}
