"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { browserTimeZone } from "@/app/_components/time-zones.ts";

/** Gives somebody who has chosen no time zone their browser's. A browser that hides it says UTC, which is left alone. */
export function AdoptTimeZone() {
  const { reminders } = useTRPC();
  const isUnset =
    useQuery(reminders.timeZone.queryOptions(undefined, { staleTime: Infinity })).data?.timeZone === null;
  const { mutate } = useMutation(reminders.setTimeZone.mutationOptions());
  useEffect(() => {
    const timeZone = browserTimeZone();
    if (isUnset && timeZone !== "UTC") mutate({ timeZone, unlessSet: true });
  }, [isUnset, mutate]);
  return null;
}
