"use client";

import { type Control, useController } from "react-hook-form";
import { Field } from "@/app/_components/field.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { Switch } from "@/app/_components/ui/switch.tsx";
import { Textarea } from "@/app/_components/ui/textarea.tsx";
import type { WholePersona } from "@/server/personas/persona-schema.ts";
import type { StructureField } from "@/server/structure/structure-schema.ts";
import { ListEditor } from "./list-editor.tsx";

const BLANK: StructureField = { name: "", description: "", type: "text", thought: false };

const TYPES = [
  { value: "text", label: "Text" },
  { value: "number", label: "A number" },
  { value: "boolean", label: "Yes or no" },
] as const;

export function StructureFields({ control }: { control: Control<WholePersona> }) {
  const { field, formState } = useController({ control, name: "structure.fields" });
  const errors = formState.errors.structure?.fields;
  return (
    <ListEditor
      title="Fields"
      description="The model fills these in order, and then writes its reply. One called “mood” shows beside the picture."
      noun="field"
      blank={BLANK}
      items={field.value}
      onChange={field.onChange}
      error={errors?.message}
    >
      {(item, index, change) => (
        <fieldset
          aria-label={`Field ${index + 1}`}
          className="min-w-0 space-y-3 rounded-lg border bg-muted/50 p-3"
        >
          <div className="grid gap-3 sm:grid-cols-[1fr_9rem]">
            <Field label="Name" error={errors?.[index]?.name?.message}>
              <Input
                className="font-mono"
                spellCheck={false}
                value={item.name}
                onChange={(event) => change({ ...item, name: event.target.value })}
              />
            </Field>
            <Field label="Holds">
              <Select
                value={item.type}
                options={TYPES}
                onValueChange={(type) => change({ ...item, type: type ?? item.type })}
              />
            </Field>
          </div>
          <Field label="What to write in it" error={errors?.[index]?.description?.message}>
            <Textarea
              rows={1}
              value={item.description}
              onChange={(event) => change({ ...item, description: event.target.value })}
            />
          </Field>
          <Field
            inline
            label="It is a thought"
            help={
              item.thought
                ? "Shown only with Show thoughts, and not remembered."
                : "The persona sees it again in later replies."
            }
          >
            <Switch checked={item.thought} onCheckedChange={(thought) => change({ ...item, thought })} />
          </Field>
        </fieldset>
      )}
    </ListEditor>
  );
}
