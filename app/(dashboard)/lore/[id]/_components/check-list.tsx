interface CheckListProps<Value extends string> {
  label: string;
  help: string;
  options: readonly { value: Value; label: string }[];
  value: Value[];
  onChange: (value: Value[]) => void;
}

export function CheckList<Value extends string>({
  label,
  help,
  options,
  value,
  onChange,
}: CheckListProps<Value>) {
  return (
    <fieldset className="min-w-0">
      <legend className="font-medium">{label}</legend>
      <div className="my-1.5 grid max-h-48 overflow-y-auto sm:grid-cols-2">
        {options.map((option) => (
          <label key={option.value} className="wrap-anywhere flex min-h-7 items-center gap-2 px-1">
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
      <p className="text-[0.8125rem] text-muted-foreground leading-4.5">{help}</p>
    </fieldset>
  );
}
