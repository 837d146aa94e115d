import { useSyncExternalStore } from "react";
import type { LiveEvent } from "./read-stream.ts";

/** Markdown is parsed anew for each frame, so words that come faster than this are shown together. */
const FRAME_MS = 50;
/** An ended reply's text stays until the stored message has taken its place. */
const KEPT_ENDED = 20;

const texts = new Map<string, string>();
const asides = new Map<string, { mood: string | null; faceUrl: string | null; thoughts: string }>();
const ended: string[] = [];
const listeners = new Set<() => void>();
let offline = false;
let frame: "idle" | "resting" | "due" = "idle";

function show() {
  if (frame !== "idle") {
    frame = "due";
    return;
  }
  frame = "resting";
  for (const listener of listeners) listener();
  setTimeout(() => {
    const due = frame === "due";
    frame = "idle";
    if (due) show();
  }, FRAME_MS);
}

/** The texts are kept outside React, so that a word renders only the message that it belongs to. */
export function noteEvent(event: LiveEvent) {
  if (event.type === "text") {
    const known = texts.get(event.runId) ?? "";
    // After a gap nothing is added. The connection that follows it replays the whole.
    if (event.at <= known.length) texts.set(event.runId, known.slice(0, event.at) + event.text);
  } else if (event.type === "aside") {
    const { runId, mood, faceUrl, thoughts } = event;
    const known = asides.get(runId)?.thoughts ?? "";
    const grown = thoughts.at <= known.length ? known.slice(0, thoughts.at) + thoughts.text : known;
    asides.set(runId, { mood, faceUrl, thoughts: grown });
  } else if (event.type === "end") {
    if (!ended.includes(event.runId)) ended.push(event.runId);
    const oldest = ended.length > KEPT_ENDED && ended.shift();
    if (oldest) for (const kept of [texts, asides]) kept.delete(oldest);
  }
  offline = event.type === "lost";
  show();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function useLiveText(runId: string | undefined) {
  return useSyncExternalStore(
    subscribe,
    () => texts.get(runId ?? "") ?? "",
    () => "",
  );
}

export function useLiveAside(runId: string | undefined) {
  return useSyncExternalStore(
    subscribe,
    () => asides.get(runId ?? ""),
    () => undefined,
  );
}

export function useIsOffline() {
  return useSyncExternalStore(
    subscribe,
    () => offline,
    () => false,
  );
}
