import type { ComponentProps } from "react";
import { Input } from "../ui/input.tsx";

interface OptionalNumberProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  /** Null while the box is empty. */
  value: number | null;
  onChange: (value: number | null) => void;
}

export function OptionalNumber({ value, onChange, ...props }: OptionalNumberProps) {
  return (
    <Input
      type="number"
      step="any"
      className="max-w-40 tabular-nums"
      value={value ?? ""}
      onChange={({ target }) => onChange(Number.isFinite(target.valueAsNumber) ? target.valueAsNumber : null)}
      {...props}
    />
  );
}
