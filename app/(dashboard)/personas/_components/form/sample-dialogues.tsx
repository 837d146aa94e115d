"use client";

import { type Control, useController } from "react-hook-form";
import { Field } from "@/app/_components/field.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import type { WholePersona } from "@/server/personas/persona-schema.ts";
import { ListEditor } from "./list-editor.tsx";

export function SampleDialogues({ control, name }: { control: Control<WholePersona>; name: string }) {
  const { field, formState } = useController({ control, name: "sampleDialogues" });
  const errors = formState.errors.sampleDialogues;
  const sides = [
    { side: "user", label: "Someone says" },
    { side: "persona", label: `${name} answers` },
  ] as const;

  return (
    <ListEditor
      title="Sample dialogues"
      description="A few made-up exchanges teach a voice better than a description does."
      noun="sample"
      blank={{ user: "", persona: "" }}
      items={field.value}
      onChange={field.onChange}
      error={errors?.message}
    >
      {(sample, index, change) => (
        <fieldset
          aria-label={`Sample ${index + 1}`}
          className="wrap-anywhere min-w-0 space-y-3 rounded-lg border bg-muted/50 p-3"
        >
          {sides.map(({ side, label }) => (
            <Field key={side} label={label} error={errors?.[index]?.[side]?.message}>
              <Textarea
                rows={1}
                value={sample[side]}
                onChange={(event) => change({ ...sample, [side]: event.target.value })}
              />
            </Field>
          ))}
        </fieldset>
      )}
    </ListEditor>
  );
}
