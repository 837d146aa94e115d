"use client";

import { Check, ChevronDown } from "lucide-react";
import { Popover, Select as Primitive } from "radix-ui";
import { type ComponentProps, type ReactNode, useState } from "react";
import { ChoicesPopover } from "./choices-popover.tsx";
import { cn } from "./cn.ts";
import { useFieldControl } from "./field-control.ts";
import { MOST_CHOICES, SearchList } from "./search-list.tsx";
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

const TRIGGER =
  "flex h-9 items-center justify-between gap-2 text-left data-placeholder:text-muted-foreground";

/** With many options that are plain text, it opens a list that can be searched. */
export function Select<Value extends string>(props: SelectProps<Value>) {
  const { options } = props;
  const isLong = options.length > MOST_CHOICES && options.every(({ label }) => typeof label === "string");
  return isLong ? <LongSelect {...props} /> : <ShortSelect {...props} />;
}

function LongSelect<Value extends string>({
  value,
  onValueChange,
  options,
  placeholder = "Choose…",
  className,
  ...props
}: SelectProps<Value>) {
  const [open, setOpen] = useState(false);
  const chosen = options.find((option) => option.value === value);

  function choose(picked: string) {
    const option = options.find((candidate) => candidate.value === picked);
    if (option) onValueChange(option.value);
    setOpen(false);
  }

  return (
    <Popover.Root modal open={open} onOpenChange={setOpen}>
      <Popover.Trigger
        role="combobox"
        data-placeholder={chosen ? undefined : ""}
        className={cn(controlSurface, TRIGGER, className)}
        {...useFieldControl(props)}
      >
        <span className="truncate">{chosen?.label ?? placeholder}</span>
        <ChevronDown className="size-4 shrink-0 text-muted-foreground" />
      </Popover.Trigger>
      <ChoicesPopover>
        <SearchList
          onChoose={choose}
          choices={options.map(({ label, description, ...option }) => ({
            ...option,
            name: [label, description].join(" ").trim(),
            content: (
              <>
                <div className="wrap-anywhere min-w-0 flex-1">
                  {label}
                  {description && <p className="text-muted-foreground text-xs">{description}</p>}
                </div>
                {option.value === value && <Check className="size-4 text-primary" />}
              </>
            ),
          }))}
        />
      </ChoicesPopover>
    </Popover.Root>
  );
}

function ShortSelect<Value extends string>({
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
      <Primitive.Trigger className={cn(controlSurface, TRIGGER, className)} {...trigger}>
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
