"use client";

import { useState } from "react";
import { type Control, useController } from "react-hook-form";
import { same } from "@/app/_components/editor/use-editor.ts";
import { Field } from "@/app/_components/field.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import type { WholePersona } from "@/server/personas/persona-schema.ts";

interface WordsFieldProps {
  control: Control<WholePersona>;
  name: "triggerWords" | "card.tags";
  label: string;
  help: string;
}

const wordsOf = (text: string) =>
  text
    .split(/[,，、]/)
    .map((word) => word.trim())
    .filter(Boolean);

/** A list of short texts, typed with commas between them. */
export function WordsField({ control, name, label, help }: WordsFieldProps) {
  const { field, fieldState } = useController({ control, name });
  // Showing the list itself would swallow each comma as it is typed.
  const [typed, setTyped] = useState("");
  const error = fieldState.error && (fieldState.error.message ?? "One of these is too long. Shorten it.");
  return (
    <Field label={label} help={help} error={error}>
      <Input
        autoComplete="off"
        value={same(wordsOf(typed), field.value) ? typed : field.value.join(", ")}
        onChange={(event) => {
          setTyped(event.target.value);
          field.onChange(wordsOf(event.target.value));
        }}
      />
    </Field>
  );
}
