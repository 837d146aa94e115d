import { useEffect, useSyncExternalStore } from "react";

function subscribe(onChange: () => void) {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

/** Stands in where the browser refuses to store anything. */
const seenHere = new Map<string, string>();

function read(key: string) {
  try {
    return localStorage.getItem(key) ?? seenHere.get(key);
  } catch {
    return seenHere.get(key);
  }
}

/** Whether a lane has a message that was not there when this browser last showed it. */
export function useUnread(chatId: string, latestId: string | null | undefined, isShown: boolean) {
  const key = `troupe:seen:${chatId}`;
  const seen = useSyncExternalStore(
    subscribe,
    () => read(key),
    () => undefined,
  );
  useEffect(() => {
    if (!isShown || !latestId) return;
    seenHere.set(key, latestId);
    try {
      localStorage.setItem(key, latestId);
    } catch {
      // Storage is full or turned off.
    }
  }, [key, latestId, isShown]);
  return !isShown && Boolean(latestId) && latestId !== seen;
}
