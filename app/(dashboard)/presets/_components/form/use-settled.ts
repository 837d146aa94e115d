import { useEffect, useState } from "react";

const PAUSE_MS = 250;

/** Like `useDebounced`, but by identity: a preset is too large to compare by content at every key. */
export function useSettled<Value extends object>(value: Value) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
