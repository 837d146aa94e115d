"use client";

import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTRPC } from "@/app/_api/trpc.tsx";
import { useDebounced } from "@/app/_components/editor/use-debounced.ts";
import { Select } from "@/app/_components/ui/select.tsx";
import { Picker, type PickerProps } from "./picker.tsx";

type Props = PickerProps & { spaceId: string };

const MOST_PLACES = 100;

export function PersonPicker({ spaceId, among, ...props }: Props & { among: "remembered" | "members" }) {
  const { people } = useTRPC().memories;
  const [search, setSearch] = useState<string | null>(null);
  const typed = useDebounced(search ?? "");
  const found = useQuery(
    people.queryOptions(search === null ? skipToken : { spaceId, among, search: typed }, {
      placeholderData: keepPreviousData,
    }),
  );
  const chosen = useQuery(
    people.queryOptions(props.value ? { spaceId, among, search: props.value } : skipToken),
  );
  const name = [...(chosen.data ?? []), ...(found.data ?? [])].find(({ id }) => id === props.value)?.name;
  return (
    <Picker
      {...props}
      chosenName={name ?? (chosen.data && "Someone else")}
      choices={found.data?.filter((person) => holds(person.name, search))}
      error={found.error?.message}
      search={search}
      onSearch={setSearch}
    />
  );
}

/** `live` leaves out deleted channels, whose memories can still be browsed. */
export function PlacePicker({ spaceId, live, ...props }: Props & { live?: boolean }) {
  const { data, error } = useQuery(useTRPC().memories.places.queryOptions({ spaceId }));
  const [search, setSearch] = useState<string | null>(null);
  const choices = data
    ?.filter(({ name, gone }) => !(live && gone) && holds(name, search))
    .slice(0, MOST_PLACES)
    .map(({ id, name, gone }) => ({ id, name, note: gone ? "Deleted" : undefined }));
  return (
    <Picker
      {...props}
      chosenName={data?.find(({ id }) => id === props.value)?.name ?? (data && "Another channel")}
      choices={choices}
      error={error?.message}
      search={search}
      onSearch={setSearch}
    />
  );
}

const holds = (name: string, search: string | null) =>
  name.toLowerCase().includes(search?.toLowerCase() ?? "");

export function PersonaPicker({ spaceId, value, onChange, none, ...label }: Props) {
  const personas = useQuery(useTRPC().personas.list.queryOptions({ spaceId })).data ?? [];
  return (
    <Select
      {...label}
      value={value ?? "none"}
      onValueChange={(id) => onChange(id === "none" ? null : id)}
      options={[
        { value: "none", label: none },
        ...personas.map(({ id, name }) => ({ value: id, label: name })),
      ]}
    />
  );
}
