import { Field } from "@/app/_components/field.tsx";
import { browserTimeZone, TIME_ZONES } from "@/app/_components/time-zones.ts";
import { Button } from "@/app/_components/ui/button.tsx";
import { Combobox } from "@/app/_components/ui/combobox.tsx";
import type { SettingProps } from "./setting-props.ts";

export function TimeZone({ value, onChange, field }: SettingProps<string>) {
  const local = browserTimeZone();
  return (
    <Field
      {...field}
      label="Time zone"
      help="Sets the personas’ clock, and when one day ends for them. People can set their own for reminders."
    >
      <div className="flex flex-wrap gap-2">
        <Combobox className="max-w-xs" value={value} onValueChange={onChange} options={TIME_ZONES} />
        {value !== local && (
          <Button variant="ghost" onClick={() => onChange(local)}>
            Use mine: {local}
          </Button>
        )}
      </div>
    </Field>
  );
}
