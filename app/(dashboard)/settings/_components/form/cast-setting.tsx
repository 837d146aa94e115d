import { CheckboxGroup } from "@/app/_components/editor/checkbox-group.tsx";
import { Field } from "@/app/_components/field.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import type { Settings } from "@/server/settings/settings-schema.ts";
import type { SettingProps } from "./setting-props.ts";

const KINDS = [
  { value: "all", label: "All may speak" },
  { value: "some", label: "Only those I pick" },
] as const;

export function Cast({ value, onChange, field, choices }: SettingProps<Settings["cast"]>) {
  return (
    <div className="col-span-full space-y-3">
      <Field
        {...field}
        label="Other personas"
        help="They answer to their trigger words and to replies, under their own name and picture."
      >
        <Select
          className="max-w-xs"
          value={value === "all" ? "all" : "some"}
          onValueChange={(kind) => onChange(kind === "all" ? "all" : [])}
          options={KINDS}
        />
      </Field>
      {value !== "all" && (
        <div className="border-l-2 pl-3">
          <CheckboxGroup
            label="Who may speak"
            help="The main persona always may."
            options={choices.personaId}
            value={value}
            onChange={onChange}
          />
        </div>
      )}
    </div>
  );
}
