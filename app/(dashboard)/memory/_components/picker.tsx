"use client";

import { Check, ChevronsUpDown } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { ChoicesPopover } from "@/app/_components/ui/choices-popover.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import { Command, CommandInput, CommandItem, CommandList } from "@/app/_components/ui/command.tsx";
import { useFieldControl } from "@/app/_components/ui/field-control.ts";
import { controlSurface } from "@/app/_components/ui/surfaces.ts";

export interface Choice {
  id: string;
  name: string;
  note?: string;
}

export interface PickerProps {
  value: string | null;
  onChange: (id: string | null) => void;
  /** What choosing nothing means. */
  none: string;
  id?: string;
  "aria-label"?: string;
}

interface Props extends PickerProps {
  chosenName: string | undefined;
  choices: Choice[] | undefined;
  error?: string;
  /** Null while it is closed. */
  search: string | null;
  onSearch: (search: string | null) => void;
}

/** One of many named things, or none. Its owner does the searching. */
export function Picker({
  value,
  onChange,
  none,
  chosenName,
  choices,
  error,
  search,
  onSearch,
  ...label
}: Props) {
  const [active, setActive] = useState("");
  const shown = [...(search ? [] : [{ id: "", name: none }]), ...(choices ?? [])];
  const keys = shown.map(({ id }) => `id:${id}`);
  return (
    <Popover.Root modal open={search !== null} onOpenChange={(open) => onSearch(open ? "" : null)}>
      <Popover.Trigger
        role="combobox"
        className={cn(controlSurface, "flex h-9 items-center justify-between gap-2 text-left")}
        {...useFieldControl(label)}
      >
        <span className="truncate">{value ? (chosenName ?? "…") : none}</span>
        <ChevronsUpDown className="size-4 shrink-0 text-muted-foreground" />
      </Popover.Trigger>
      <ChoicesPopover>
        {/* Answers arrive after the typing, and Enter must still pick the first. */}
        <Command
          label="Search"
          shouldFilter={false}
          value={keys.includes(active) ? active : (keys[0] ?? "")}
          onValueChange={setActive}
        >
          <CommandInput value={search ?? ""} onValueChange={onSearch} maxLength={200} placeholder="Search…" />
          <CommandList>
            {shown.map(({ id, name, note }: Choice) => (
              <CommandItem
                key={id}
                value={`id:${id}`}
                onSelect={() => {
                  onChange(id || null);
                  onSearch(null);
                }}
              >
                <span className="wrap-anywhere flex-1">
                  {name}
                  {note && <span className="block text-muted-foreground text-xs">{note}</span>}
                </span>
                {id === (value ?? "") && <Check />}
              </CommandItem>
            ))}
          </CommandList>
          {!choices?.length && (
            <p role="status" className="px-3 pb-3 text-muted-foreground">
              {error ?? (choices ? "Nothing else to choose." : "Looking…")}
            </p>
          )}
        </Command>
      </ChoicesPopover>
    </Popover.Root>
  );
}
