"use client";

import { useState } from "react";
import { same } from "@/app/_components/editor/use-editor.ts";
import { Textarea } from "@/app/_components/ui/textarea.tsx";

interface LinesProps {
  value: string[];
  onChange: (lines: string[]) => void;
}

/** A list with an item on each line, since a key may hold a comma. Empty lines show, but are not part of the value. */
export function Lines({ value, onChange }: LinesProps) {
  const [typed, setTyped] = useState(value.join("\n"));
  const itemsOf = (text: string) =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  return (
    <Textarea
      rows={2}
      spellCheck={false}
      value={same(itemsOf(typed), value) ? typed : value.join("\n")}
      onChange={(event) => {
        setTyped(event.target.value);
        onChange(itemsOf(event.target.value));
      }}
    />
  );
}
