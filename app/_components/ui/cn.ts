import { type ClassValue, clsx } from "clsx";
import { extendTailwindMerge } from "tailwind-merge";

const merge = extendTailwindMerge({ extend: { theme: { text: ["code"] } } });

/** Joins class names. Where two utilities conflict, the last one wins. */
export function cn(...classes: ClassValue[]): string {
  return merge(clsx(classes));
}
