import type { ComponentProps } from "react";
import type { Settings } from "@/server/settings/settings-schema.ts";
import { Field } from "../field.tsx";
import { Textarea } from "../ui/textarea.tsx";
import { NumberInput } from "./number-input.tsx";

type Note = Settings["serverNote"];

interface NoteFieldsProps extends Pick<ComponentProps<typeof Field>, "label" | "help" | "inherited"> {
  value: Note;
  onChange: (note: Note) => void;
  errors?: Partial<Record<keyof Note, { message?: string }>>;
}

/** A context note and how far up the conversation it sits. */
export function NoteFields({ value, onChange, errors, ...field }: NoteFieldsProps) {
  return (
    <div className="space-y-3">
      <Field {...field} error={errors?.text?.message}>
        <Textarea
          mono
          rows={2}
          value={value.text}
          onChange={(event) => onChange({ ...value, text: event.target.value })}
        />
      </Field>
      <Field
        label={`${field.label} depth`}
        help="0 puts it last, where it weighs most. A deep note keeps more of the prompt from being cached."
        error={errors?.depth?.message}
        className="border-l-2 pl-3"
      >
        <NumberInput
          unit="messages from the end"
          value={value.depth}
          onChange={(depth) => onChange({ ...value, depth })}
        />
      </Field>
    </div>
  );
}
