import { type RefObject, useEffect, useEffectEvent } from "react";

interface MessageKeys {
  step: (by: 1 | -1) => void;
  edit: () => void;
  /** Left and right reach it from the transcript and from an empty composer too. */
  isLast: boolean;
  /** Up in an empty composer edits it. */
  isLastOwn: boolean;
}

const STEPS: Partial<Record<string, 1 | -1>> = { ArrowLeft: -1, ArrowRight: 1 };

// A key that is held down must not order one reply after another.
const isPlain = (event: KeyboardEvent) =>
  !(event.repeat || event.isComposing || event.defaultPrevented) &&
  !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);

/** The arrow keys, for the message whose buttons have the focus, and otherwise for the newest. */
export function useMessageKeys(ref: RefObject<HTMLElement | null>, keys: MessageKeys) {
  const { isLast, isLastOwn } = keys;
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { target, key } = event;
    if (!isPlain(event) || !(target instanceof HTMLElement)) return;
    const isWithin = ref.current?.contains(target) && target.matches("button, a");
    const inEmptyComposer = target.matches('textarea[aria-label="Message"]:placeholder-shown');
    const isAround = inEmptyComposer || target.matches('section[aria-label="Conversation"]');
    const by = STEPS[key];
    if (by && (isWithin || (isLast && isAround))) keys.step(by);
    else if (key === "ArrowUp" && isLastOwn && inEmptyComposer) keys.edit();
    else return;
    event.preventDefault();
  });

  useEffect(() => {
    const scope = isLast || isLastOwn ? ref.current?.closest<HTMLElement>("[data-chat]") : ref.current;
    const listener = (event: KeyboardEvent) => onKey(event);
    scope?.addEventListener("keydown", listener);
    return () => scope?.removeEventListener("keydown", listener);
  }, [ref, isLast, isLastOwn]);
}
