import { boundFields, type KeysOf } from "@/app/_components/editor/bound-fields.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Select, type SelectOption } from "@/app/_components/ui/select.tsx";
import { entrySchema } from "@/server/lore/lorebook-schema.ts";
import type { Entry, EntryProps } from "./book.ts";

const INHERITED = [
  { value: "null", label: "As in the lore settings" },
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

export type EntryFields = ReturnType<typeof entryFields>;

/** The kinds of control that an entry's form is made of. */
export function entryFields({ entry, onChange }: EntryProps) {
  const bound = boundFields(entrySchema, entry, onChange);
  const { errors, set } = bound;
  return {
    ...bound,
    entry,
    text: (key: "title" | "group" | "outlet", label: string, help: string) => (
      <Field label={label} help={help} error={errors[key]}>
        <Input autoComplete="off" value={entry[key]} onChange={(event) => set(key, event.target.value)} />
      </Field>
    ),
    choice: <Key extends "logic" | "position" | "role">(
      key: Key,
      label: string,
      help: string,
      options: SelectOption<Entry[Key]>[],
    ) => (
      <Field label={label} help={help}>
        <Select<Entry[Key]> value={entry[key]} options={options} onValueChange={(value) => set(key, value)} />
      </Field>
    ),
    inherited: (key: KeysOf<Entry, boolean | null>, label: string, help: string) => (
      <Field label={label} help={help}>
        <Select
          value={String(entry[key])}
          options={INHERITED}
          onValueChange={(value) => set(key, value === "null" ? null : value === "true")}
        />
      </Field>
    ),
  };
}
