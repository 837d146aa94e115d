"use client";

import { useSyncExternalStore } from "react";
import { describeTime } from "./describe-time.ts";
import { cn } from "./ui/cn.ts";

// A chat shows hundreds of these. They share one formatter and one timer, and render only when their words change.
const inFull = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "medium" });
const listeners = new Set<() => void>();
let timer: ReturnType<typeof setInterval> | undefined;

function onTick(listener: () => void) {
  if (listeners.size === 0) {
    timer = setInterval(() => {
      for (const one of listeners) one();
    }, 30_000);
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(timer);
  };
}

export function RelativeTime({ date, className }: { date: Date | string | number; className?: string }) {
  const time = new Date(date);
  const words = useSyncExternalStore(
    onTick,
    () => describeTime(time.getTime(), Date.now()),
    // The server has neither the reader's clock nor their time zone.
    () => null,
  );
  return (
    <time
      dateTime={time.toISOString()}
      title={words ? inFull.format(time) : undefined}
      className={cn("whitespace-nowrap tabular-nums", className)}
    >
      {words ?? "\u00a0"}
    </time>
  );
}
