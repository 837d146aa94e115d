"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, type RefObject, type SyntheticEvent, useId, useState } from "react";
import { flushSync } from "react-dom";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { accept, type Suggestion, suggest, suggestNames, typingAt } from "./suggest.ts";

interface Draft {
  chatId: string;
  names: string[];
  field: RefObject<HTMLTextAreaElement | null>;
  text: string;
  onChange: (text: string) => void;
}

export type Completion = ReturnType<typeof useCompletion>;

/** Suggestions for the reference at the caret. The focus stays in the field, which steers the list. */
export function useCompletion({ chatId, names, field, text, onChange }: Draft) {
  const id = useId();
  const [caret, setCaret] = useState<number | null>(null);
  // Each holds for one state of the text, so that typing opens the list again at its top.
  const [choice, setChoice] = useState({ text, index: 0 });
  const [dismissed, setDismissed] = useState<string | null>(null);

  const typing = caret === null || dismissed === text ? undefined : typingAt(text, caret);
  const isPath = typing?.kind === "file" || typing?.kind === "folder";
  const known = useQuery(
    useTRPC().workspaces.complete.queryOptions(
      { chatId, typed: isPath ? typing.typed.slice(0, 2000) : "" },
      { enabled: typing !== undefined, placeholderData: keepPreviousData },
    ),
  );
  const suggestions = typing
    ? [...suggestNames(typing, names), ...(known.data ? suggest(typing, known.data) : [])]
    : [];
  const active = choice.text === text ? Math.min(choice.index, suggestions.length - 1) : 0;
  const isOpen = suggestions.length > 0;

  function take(suggestion: Suggestion) {
    if (!typing) return;
    const taken = accept(text, typing, suggestion);
    flushSync(() => {
      onChange(taken.text);
      setCaret(taken.caret);
    });
    field.current?.setSelectionRange(taken.caret, taken.caret);
  }

  /** True if the key was the list's. */
  function handleKey(event: KeyboardEvent) {
    const suggestion = suggestions[active];
    if (!suggestion || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return false;
    const step = { ArrowDown: 1, ArrowUp: suggestions.length - 1 }[event.key];
    if (step !== undefined) setChoice({ text, index: (active + step) % suggestions.length });
    else if (event.key === "Enter" || event.key === "Tab") take(suggestion);
    else if (event.key === "Escape") setDismissed(text);
    else return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  const follow = ({ currentTarget: { selectionStart, selectionEnd } }: SyntheticEvent<HTMLTextAreaElement>) =>
    setCaret(selectionStart === selectionEnd ? selectionStart : null);
  return {
    id,
    suggestions,
    active,
    take,
    handleKey,
    note: isPath && known.data?.workspaces.length === 0 ? "No workspace is open to you here." : undefined,
    fieldProps: {
      "aria-autocomplete": "list",
      "aria-controls": isOpen ? id : undefined,
      "aria-activedescendant": isOpen ? `${id}-${active}` : undefined,
      onSelect: follow,
      onFocus: follow,
      onBlur: () => setCaret(null),
    } as const,
  };
}
