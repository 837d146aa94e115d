"use client";

import { type Control, useController } from "react-hook-form";
import { Field } from "@/app/_components/field.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import type { WholePersona } from "@/server/personas/persona-schema.ts";
import { ListEditor } from "./list-editor.tsx";

export function Attributes({ control }: { control: Control<WholePersona> }) {
  const { field, formState } = useController({ control, name: "attributes" });
  const errors = formState.errors.attributes;
  return (
    <ListEditor
      title="Attributes"
      description="Short facts, one each: looks, habits, likes and dislikes."
      noun="attribute"
      blank=""
      items={field.value}
      onChange={field.onChange}
      error={errors?.message}
    >
      {(attribute, index, change) => (
        <Field hideLabel label={`Attribute ${index + 1}`} error={errors?.[index]?.message}>
          <Textarea rows={1} value={attribute} onChange={(event) => change(event.target.value)} />
        </Field>
      )}
    </ListEditor>
  );
}
