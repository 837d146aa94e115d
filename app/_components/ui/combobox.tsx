"use client";

import { Check, ChevronsUpDown } from "lucide-react";
import { Popover } from "radix-ui";
import { type ComponentProps, useState } from "react";
import { ChoicesPopover } from "./choices-popover.tsx";
import { cn } from "./cn.ts";
import { Command, CommandEmpty, CommandInput, CommandItem, CommandList } from "./command.tsx";
import { useFieldControl } from "./field-control.ts";
import { matchWords } from "./match-words.ts";
import { controlSurface } from "./surfaces.ts";

interface Choices {
  value: string | null | undefined;
  onValueChange: (value: string) => void;
  options: readonly string[];
  /** Offers the typed text as a value of its own. On by default. */
  allowCustom?: boolean;
  emptyText?: string;
}

interface ComboboxProps extends Choices, Omit<ComponentProps<"button">, "value" | "onChange" | "children"> {
  placeholder?: string;
}

/** A searchable list for long runs of plain values, such as model ids and time zones. */
export function Combobox({
  value,
  onValueChange,
  options,
  allowCustom,
  emptyText,
  placeholder = "Choose…",
  className,
  ...props
}: ComboboxProps) {
  const [open, setOpen] = useState(false);

  function choose(chosen: string) {
    onValueChange(chosen);
    setOpen(false);
  }

  return (
    // Modal, because a dialog around it would otherwise keep the list from scrolling.
    <Popover.Root modal open={open} onOpenChange={setOpen}>
      <Popover.Trigger
        role="combobox"
        className={cn(controlSurface, "flex h-9 items-center justify-between gap-2 text-left", className)}
        {...useFieldControl(props)}
      >
        <span className={cn("truncate", !value && "text-muted-foreground")}>{value || placeholder}</span>
        <ChevronsUpDown className="size-4 shrink-0 text-muted-foreground" />
      </Popover.Trigger>
      <ChoicesPopover>
        <ChoiceList {...{ value, options, allowCustom, emptyText }} onValueChange={choose} />
      </ChoicesPopover>
    </Popover.Root>
  );
}

function ChoiceList({
  value,
  onValueChange,
  options,
  allowCustom = true,
  emptyText = "Nothing to choose from.",
}: Choices) {
  const [search, setSearch] = useState("");
  const typed = search.trim();
  const matches = matchWords([...new Set(options)], (option) => option, typed).sort(
    (a, b) => Number(b === typed) - Number(a === typed),
  );

  return (
    <Command label="Search" shouldFilter={false} defaultValue={value ?? undefined}>
      <CommandInput
        value={search}
        onValueChange={setSearch}
        placeholder={allowCustom ? "Search or type a value…" : "Search…"}
      />
      <CommandList>
        <CommandEmpty>{typed ? "Nothing matches." : emptyText}</CommandEmpty>
        {matches.map((option) => (
          <CommandItem key={option} value={option} onSelect={() => onValueChange(option)}>
            <span className="wrap-anywhere flex-1">{option}</span>
            {option === value && <Check />}
          </CommandItem>
        ))}
        {allowCustom && typed && !options.includes(typed) && (
          <CommandItem value={typed} onSelect={() => onValueChange(typed)}>
            <span className="wrap-anywhere">Use “{typed}”</span>
          </CommandItem>
        )}
      </CommandList>
    </Command>
  );
}
