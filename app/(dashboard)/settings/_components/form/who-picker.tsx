"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useDebounced } from "@/app/_components/editor/use-debounced.ts";
import { ChoicesPopover } from "@/app/_components/ui/choices-popover.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import {
  Command,
  CommandEmpty,
  CommandGroup,
  CommandInput,
  CommandItem,
  CommandList,
} from "@/app/_components/ui/command.tsx";
import { useFieldControl } from "@/app/_components/ui/field-control.ts";
import { controlSurface } from "@/app/_components/ui/surfaces.ts";
import type { Settings } from "@/server/settings/settings-schema.ts";

interface WhoPickerProps {
  spaceId: string;
  value: Settings["allow"];
  onChange: (value: Settings["allow"]) => void;
}

/** Adds a role or a person to a list, by name. */
export function WhoPicker({ onChange, ...props }: WhoPickerProps) {
  const [open, setOpen] = useState(false);
  return (
    <Popover.Root modal open={open} onOpenChange={setOpen}>
      <Popover.Trigger
        role="combobox"
        className={cn(controlSurface, "flex h-9 max-w-xs items-center gap-2 text-muted-foreground")}
        {...useFieldControl({})}
      >
        <Plus className="size-4" />
        Add a role or a person…
      </Popover.Trigger>
      <ChoicesPopover aria-label="Roles and people" className="w-80">
        <Candidates
          {...props}
          onChange={(value) => {
            onChange(value);
            setOpen(false);
          }}
        />
      </ChoicesPopover>
    </Popover.Root>
  );
}

function Candidates({ spaceId, value, onChange }: WhoPickerProps) {
  const { staff } = useTRPC();
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed.trim()) ?? "";
  const roles = useQuery(staff.roles.queryOptions({ spaceId }));
  const people = useQuery(
    staff.people.queryOptions({ spaceId, search }, { placeholderData: keepPreviousData }),
  );
  const error = roles.error ?? people.error;

  function group(kind: keyof typeof value, heading: string, found: typeof value.roles = []) {
    const fresh = found.filter(({ id }) => !value[kind].some((listed) => listed.id === id));
    return (
      fresh.length > 0 && (
        <CommandGroup heading={heading}>
          {fresh.map(({ id, name }) => (
            <CommandItem
              key={id}
              value={`${kind}:${id}`}
              onSelect={() => onChange({ ...value, [kind]: [...value[kind], { id, name }] })}
            >
              <span className="wrap-anywhere">{name}</span>
            </CommandItem>
          ))}
        </CommandGroup>
      )
    );
  }

  return (
    <Command label="Search" shouldFilter={false}>
      <CommandInput value={typed} onValueChange={setTyped} maxLength={100} placeholder="Search by name…" />
      {error && (
        <p role="alert" className="p-3 text-danger">
          {error.message}
        </p>
      )}
      <CommandList>
        <CommandEmpty className="px-3">
          {roles.isPending || people.isFetching
            ? "Searching…"
            : "Nobody by that name has written here. You can paste their user ID."}
        </CommandEmpty>
        {group(
          "roles",
          "Roles",
          roles.data?.filter(({ name }) => name.toLowerCase().includes(typed.trim().toLowerCase())),
        )}
        {group("people", "People", people.data)}
      </CommandList>
    </Command>
  );
}
