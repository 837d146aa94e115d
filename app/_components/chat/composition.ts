import type { KeyboardEvent } from "react";

let composingIn: EventTarget | null = null;
let endedAt = Number.NEGATIVE_INFINITY;

if (typeof document !== "undefined") {
  const listen = (type: string, listener: (event: Event) => void) =>
    document.addEventListener(type, listener, true);
  listen("compositionstart", ({ target }) => {
    composingIn = target;
  });
  listen("compositionend", ({ timeStamp }) => {
    [composingIn, endedAt] = [null, timeStamp];
  });
  listen("focusout", () => {
    composingIn = null;
  });
}

/**
 * Whether a key belongs to an input method, such as the Enter that picks a word in Japanese. Safari ends the
 * composition before it reports that key, which then has the code 229 and a time from before the end.
 */
export const isComposing = (event: KeyboardEvent) =>
  event.nativeEvent.isComposing ||
  event.keyCode === 229 ||
  event.target === composingIn ||
  event.timeStamp < endedAt;

/** For a form's `onKeyDownCapture`: an input method's Enter then neither submits it nor reaches its handlers. */
export function holdWhileComposing(event: KeyboardEvent) {
  if (!isComposing(event)) return;
  event.stopPropagation();
  if (event.key === "Enter") event.preventDefault();
}

/** Enter sends where there is a Shift key to make a new line with. On a touch screen it takes Ctrl or ⌘. */
export const isSendKey = (event: KeyboardEvent) =>
  event.key === "Enter" &&
  !isComposing(event) &&
  !event.shiftKey &&
  (event.ctrlKey || event.metaKey || !matchMedia("(pointer: coarse)").matches);
