import { useCallback, useState } from "react";
import type { ZodType } from "zod";

/** A text or a list that outlives the page. Where the browser refuses to store it, it lasts as long as the page. */
export function useKept<Value extends { length: number }>(key: string, schema: ZodType<Value>, empty: Value) {
  const [value, setValue] = useState(() => {
    try {
      return schema.parse(JSON.parse(localStorage.getItem(key) ?? ""));
    } catch {
      return empty;
    }
  });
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
