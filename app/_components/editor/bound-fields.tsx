import type { z } from "zod";
import { Field } from "../field.tsx";
import { Switch } from "../ui/switch.tsx";
import { NumberInput } from "./number-input.tsx";

export type KeysOf<Values, Type> = {
  [Key in keyof Values]-?: Values[Key] extends Type ? Key : never;
}[keyof Values];

/** Labelled controls for the properties of one value, each with its error from the schema. */
export function boundFields<Values extends object>(
  schema: z.ZodType,
  value: Values,
  onChange: (value: Values) => void,
) {
  const errors: Partial<Record<keyof Values, string>> = {};
  for (const { path, message } of schema.safeParse(value).error?.issues ?? []) {
    errors[path[0] as keyof Values] ??= message;
  }
  const set = <Key extends keyof Values>(key: Key, to: Values[Key]) => onChange({ ...value, [key]: to });

  return {
    errors,
    set,
    number: (key: KeysOf<Values, number>, label: string, unit: string, help: string) => (
      <Field label={label} help={help} error={errors[key]}>
        <NumberInput
          unit={unit}
          value={Number(value[key])}
          onChange={(to) => onChange({ ...value, [key]: to })}
        />
      </Field>
    ),
    toggle: (key: KeysOf<Values, boolean>, label: string, help: string) => (
      <Field inline label={label} help={help}>
        <Switch checked={Boolean(value[key])} onCheckedChange={(to) => onChange({ ...value, [key]: to })} />
      </Field>
    ),
  };
}
