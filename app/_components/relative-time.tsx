"use client";

import { useEffect, useState } from "react";
import { describeTime } from "./describe-time.ts";
import { cn } from "./ui/cn.ts";

export function RelativeTime({ date, className }: { date: Date | string | number; className?: string }) {
  // Unknown until mounted: the server has neither the reader's clock nor their time zone.
  const [now, setNow] = useState<number>();

  useEffect(() => {
    setNow(Date.now());
    const timer = setInterval(() => setNow(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);

  const time = new Date(date);
  return (
    <time
      dateTime={time.toISOString()}
      title={now ? time.toLocaleString(undefined, { dateStyle: "full", timeStyle: "medium" }) : undefined}
      className={cn("whitespace-nowrap tabular-nums", className)}
    >
      {now ? describeTime(time.getTime(), now) : "\u00a0"}
    </time>
  );
}
