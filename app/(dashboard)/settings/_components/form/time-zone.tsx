import { Field } from "@/app/_components/field.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Combobox } from "@/app/_components/ui/combobox.tsx";
import type { SettingProps } from "./setting-props.ts";

const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];

export function TimeZone({ value, onChange, field }: SettingProps<string>) {
  const local = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <Field {...field} label="Time zone" help="Sets the personas’ clock, and when one day ends for them.">
      <div className="flex flex-wrap gap-2">
        <Combobox className="max-w-xs" value={value} onValueChange={onChange} options={ZONES} />
        {value !== local && (
          <Button variant="ghost" onClick={() => onChange(local)}>
            Use mine: {local}
          </Button>
        )}
      </div>
    </Field>
  );
}
