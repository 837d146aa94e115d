"use client";

import { Check, ChevronDown } from "lucide-react";
import { Select as Primitive } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn.ts";
import { useFieldControl } from "./field-control.ts";
import { controlSurface, floatingSurface, optionSurface } from "./surfaces.ts";

export interface SelectOption<Value extends string = string> {
  /** Never empty: an empty value means that nothing is chosen. */
  value: Value;
  label: ReactNode;
  description?: string;
  disabled?: boolean;
}

interface SelectProps<Value extends string>
  extends Omit<ComponentProps<"button">, "value" | "onChange" | "children"> {
  value: Value | null | undefined;
  onValueChange: (value: Value) => void;
  options: readonly SelectOption<Value>[];
  placeholder?: string;
}

export function Select<Value extends string>({
  value,
  onValueChange,
  options,
  placeholder = "Choose…",
  className,
  ...props
}: SelectProps<Value>) {
  const { disabled, name, ...trigger } = useFieldControl(props);

  function choose(chosen: string) {
    // Inside a form, Radix also reports an empty value while the options are still loading.
    const option = options.find((candidate) => candidate.value === chosen);
    if (option) onValueChange(option.value);
  }

  return (
    <Primitive.Root value={value ?? ""} onValueChange={choose} disabled={disabled} name={name}>
      <Primitive.Trigger
        className={cn(
          controlSurface,
          "flex h-9 items-center justify-between gap-2 text-left data-placeholder:text-muted-foreground",
          className,
        )}
        {...trigger}
      >
        <span className="truncate">
          <Primitive.Value placeholder={placeholder} />
        </span>
        <ChevronDown className="size-4 shrink-0 text-muted-foreground" />
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          position="popper"
          sideOffset={4}
          collisionPadding={8}
          className={cn(
            floatingSurface,
            "max-h-[min(22rem,var(--radix-select-content-available-height))] min-w-(--radix-select-trigger-width) max-w-[calc(100vw-1rem)]",
          )}
        >
          <Primitive.Viewport className="p-1">
            {options.map((option) => (
              <Primitive.Item
                key={option.value}
                value={option.value}
                disabled={option.disabled}
                className={optionSurface}
              >
                <div className="min-w-0 flex-1">
                  <Primitive.ItemText>{option.label}</Primitive.ItemText>
                  {option.description && (
                    <p className="text-muted-foreground text-xs">{option.description}</p>
                  )}
                </div>
                <Primitive.ItemIndicator>
                  <Check className="size-4 text-primary" />
                </Primitive.ItemIndicator>
              </Primitive.Item>
            ))}
          </Primitive.Viewport>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
