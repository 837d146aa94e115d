import { useCallback, useEffect, useEffectEvent, useState } from "react";
import type { ZodType } from "zod";

/**
 * A text or a list that outlives the page, and follows what other tabs make of it unless it is `ownTab`. Where the
 * browser refuses to store it, it lasts as long as the page.
 */
export function useKept<Value extends { length: number }>(
  key: string,
  schema: ZodType<Value>,
  empty: Value,
  { ownTab = false } = {},
) {
  function read() {
    try {
      return schema.parse(JSON.parse(localStorage.getItem(key) ?? ""));
    } catch {
      return empty;
    }
  }
  const [value, setValue] = useState(read);
  const onStorage = useEffectEvent((event: StorageEvent) => {
    if (event.key === key && !ownTab) setValue(read());
  });
  useEffect(() => {
    const listener = (event: StorageEvent) => onStorage(event);
    addEventListener("storage", listener);
    return () => removeEventListener("storage", listener);
  }, []);

  const keep = useCallback(
    (next: Value) => {
      setValue(next);
      try {
        if (next.length > 0) localStorage.setItem(key, JSON.stringify(next));
        else localStorage.removeItem(key);
      } catch {
        // Storage is full or turned off.
      }
    },
    [key],
  );
  return [value, keep] as const;
}
