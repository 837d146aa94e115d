import { NumberInput } from "@/app/_components/editor/number-input.tsx";
import { Field } from "@/app/_components/field.tsx";
import type { SettingProps } from "./setting-props.ts";

export function HistorySize({ value, onChange, field }: SettingProps<number>) {
  return (
    <Field
      {...field}
      label="History size"
      help="How far back a persona reads. At times it reads up to half as many more, which lets the prompt be cached."
    >
      <NumberInput value={value} onChange={onChange} unit="messages" />
    </Field>
  );
}

export function PromptRetention({ value, onChange, field }: SettingProps<number>) {
  return (
    <Field
      {...field}
      label="Keep prompts for"
      help="How long the Runs page can show exactly what the model saw."
    >
      <NumberInput value={value} onChange={onChange} unit="days" />
    </Field>
  );
}

export function RunsPerMinute({ value, onChange, field }: SettingProps<number>) {
  return (
    <Field
      {...field}
      label="Replies per person"
      help="Someone who asks faster than this gets no answer to the rest."
    >
      <NumberInput value={value} onChange={onChange} unit="a minute" />
    </Field>
  );
}

export function WaitingRuns({ value, onChange, field }: SettingProps<number>) {
  return (
    <Field
      {...field}
      label="Waiting replies per person"
      help="How many of one person’s messages may queue for an answer."
    >
      <NumberInput value={value} onChange={onChange} unit="at once" />
    </Field>
  );
}
