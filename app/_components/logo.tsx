import { cn } from "./ui/cn.ts";

/** A touring company's tent, with one player at its door. */
export function LogoMark({ className }: { className?: string }) {
  return (
    <svg viewBox="0 0 32 32" aria-hidden="true" className={cn("size-6 shrink-0", className)}>
      <rect width="32" height="32" rx="8" fill="#8f2465" />
      <path
        d="M16 4.5C15.5 11 11.5 16.5 5.5 19c1.3 2.2 1.7 4.6 1.5 7.5h18c-.2-2.9.2-5.3 1.5-7.5-6-2.5-10-8-10.5-14.5Z"
        fill="#fff1dc"
      />
      <circle cx="16" cy="18" r="2.5" fill="#8f2465" />
      <path d="M11.5 27v-1a4.5 4.5 0 0 1 9 0v1Z" fill="#8f2465" />
    </svg>
  );
}

export function Logo({ className }: { className?: string }) {
  return (
    <span className={cn("inline-flex items-center gap-2 font-semibold text-base tracking-tight", className)}>
      <LogoMark />
      Troupe
    </span>
  );
}
