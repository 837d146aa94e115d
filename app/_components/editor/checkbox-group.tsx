import type { ReactNode } from "react";

interface CheckboxGroupProps<Value> {
  label: string;
  help?: string;
  options: readonly { value: Value; label: ReactNode }[];
  value: Value[];
  onChange: (value: Value[]) => void;
}

/** Any number of a few choices. A value that is not among them is kept. */
export function CheckboxGroup<Value extends string>({
  label,
  help,
  options,
  value,
  onChange,
}: CheckboxGroupProps<Value>) {
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="font-medium">{label}</legend>
      <div className="flex flex-wrap gap-x-5 gap-y-1">
        {options.map((option) => (
          <label key={option.value} className="flex min-h-7 min-w-0 items-center gap-2">
            <input
              type="checkbox"
              className="size-4 shrink-0 accent-primary"
              checked={value.includes(option.value)}
              onChange={({ target }) =>
                onChange(
                  target.checked ? [...value, option.value] : value.filter((other) => other !== option.value),
                )
              }
            />
            {option.label}
          </label>
        ))}
      </div>
      {help && <p className="text-[0.8125rem] text-muted-foreground leading-4.5">{help}</p>}
    </fieldset>
  );
}
