"use client";

import { type Control, useController } from "react-hook-form";
import { Field } from "@/app/_components/field.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import type { Card } from "@/server/context/card/card-schema.ts";
import type { WholePersona } from "@/server/personas/persona-schema.ts";

interface CardTextProps {
  control: Control<WholePersona>;
  name: { [Name in keyof Card]: string extends Card[Name] ? Name : never }[keyof Card];
  label: string;
  help?: string;
  placeholder?: string;
  /** Without it, the field is one line. */
  rows?: number;
  mono?: boolean;
}

export function CardText({ control, name, label, help, placeholder, rows, mono }: CardTextProps) {
  const { field, fieldState } = useController({ control, name: `card.${name}` });
  return (
    <Field label={label} help={help} error={fieldState.error?.message}>
      {rows ? (
        <Textarea {...{ rows, mono, placeholder }} {...field} />
      ) : (
        <Input autoComplete="off" placeholder={placeholder} {...field} />
      )}
    </Field>
  );
}
