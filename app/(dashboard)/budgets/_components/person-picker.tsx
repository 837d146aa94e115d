import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronsUpDown } from "lucide-react";
import { Popover } from "radix-ui";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useDebounced } from "@/app/_components/editor/use-debounced.ts";
import { ChoicesPopover } from "@/app/_components/ui/choices-popover.tsx";
import { cn } from "@/app/_components/ui/cn.ts";
import {
  Command,
  CommandEmpty,
  CommandInput,
  CommandItem,
  CommandList,
} from "@/app/_components/ui/command.tsx";
import { useFieldControl } from "@/app/_components/ui/field-control.ts";
import { controlSurface } from "@/app/_components/ui/surfaces.ts";

type Person = { id: string; name: string };

interface PersonPickerProps {
  spaceId: string | null;
  value: string | null;
  savedName: string | null;
  onChange: (personId: string) => void;
}

export function PersonPicker({ spaceId, value, savedName, onChange }: PersonPickerProps) {
  const [open, setOpen] = useState(false);
  const [picked, setPicked] = useState<Person>();
  const name = value && (picked?.id === value ? picked.name : savedName);

  function pick(person: Person) {
    setPicked(person);
    onChange(person.id);
    setOpen(false);
  }

  return (
    <Popover.Root modal open={open} onOpenChange={setOpen}>
      <Popover.Trigger
        role="combobox"
        className={cn(controlSurface, "flex h-9 items-center justify-between gap-2 text-left")}
        {...useFieldControl({})}
      >
        <span className={cn("truncate", !name && "text-muted-foreground")}>{name || "Choose…"}</span>
        <ChevronsUpDown className="size-4 shrink-0 text-muted-foreground" />
      </Popover.Trigger>
      <ChoicesPopover aria-label="People">
        <Candidates spaceId={spaceId} onPick={pick} />
      </ChoicesPopover>
    </Popover.Root>
  );
}

function Candidates({ spaceId, onPick }: { spaceId: string | null; onPick: (person: Person) => void }) {
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed.trim()) ?? "";
  const query = useQuery(
    useTRPC().budgets.people.queryOptions({ spaceId, search }, { placeholderData: keepPreviousData }),
  );
  const people = query.data ?? [];
  const hasNamesake = (person: Person) =>
    people.some(({ id, name }) => id !== person.id && name === person.name);

  return (
    <Command label="Search" shouldFilter={false}>
      <CommandInput
        value={typed}
        onValueChange={setTyped}
        maxLength={100}
        placeholder="Search by name or ID…"
      />
      <CommandList>
        <CommandEmpty className="px-3">
          {query.error?.message ??
            (query.isFetching ? "Searching…" : "Nobody by that name has written here.")}
        </CommandEmpty>
        {people.map((person) => (
          <CommandItem key={person.id} value={person.id} onSelect={() => onPick(person)}>
            <span className="wrap-anywhere flex-1">{person.name}</span>
            {hasNamesake(person) && (
              <span className="text-muted-foreground text-xs">{person.platformId ?? "Local account"}</span>
            )}
          </CommandItem>
        ))}
      </CommandList>
    </Command>
  );
}
