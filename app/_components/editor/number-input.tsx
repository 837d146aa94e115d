import type { ComponentProps } from "react";
import { Input } from "../ui/input.tsx";

interface NumberInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  /** NaN while the box is empty, which no schema accepts. */
  value: number;
  onChange: (value: number) => void;
  unit: string;
}

export function NumberInput({ value, onChange, unit, ...props }: NumberInputProps) {
  return (
    <div className="flex items-center gap-2">
      <Input
        type="number"
        inputMode="numeric"
        className="w-24 tabular-nums"
        value={Number.isNaN(value) ? "" : value}
        onChange={(event) => onChange(event.target.valueAsNumber)}
        {...props}
      />
      <span className="text-muted-foreground">{unit}</span>
    </div>
  );
}
