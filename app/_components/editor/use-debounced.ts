import { hashKey } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";

const PAUSE_MS = 300;

/** The latest value that held still for a moment, compared by content. It passes over `undefined`. */
export function useDebounced<Value>(value: Value | undefined) {
  const [settled, setSettled] = useState(value);
  const settle = useEffectEvent(() => setSettled(value));
  const content = value === undefined ? undefined : hashKey([value]);

  useEffect(() => {
    if (!content) return;
    const timer = setTimeout(() => settle(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [content]);

  return settled;
}
