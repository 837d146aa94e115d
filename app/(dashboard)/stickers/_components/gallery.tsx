import { SearchX } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { EmptyState } from "@/app/_components/empty-state.tsx";
import { Button } from "@/app/_components/ui/button.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { GalleryCard } from "./gallery-card.tsx";
import { type Collection, type Item, isCustom, type Personas, stateOf, titleOf } from "./gallery-item.ts";

const GROUPS = [
  { value: "custom", label: "Custom expressions", holds: isCustom },
  { value: "stickers", label: "Server stickers", holds: (item: Item) => item.kind === "sticker" },
  { value: "emojis", label: "Server emojis", holds: (item: Item) => item.kind === "emoji" },
] as const;

const KINDS = [{ value: "all", label: "All kinds" } as const, ...GROUPS];

const SHOWN = [
  { value: "all", label: "Any state" },
  { value: "sendable", label: "Can be sent" },
  { value: "blocked", label: "Cannot be sent" },
  { value: "unlabelled", label: "Needs a label" },
] as const;

const FILTERS = {
  search: parseAsString.withDefault(""),
  kind: parseAsStringLiteral(KINDS.map(({ value }) => value)).withDefault("all"),
  show: parseAsStringLiteral(SHOWN.map(({ value }) => value)).withDefault("all"),
};

interface GalleryProps {
  collection: Collection;
  personas: Personas;
  onOpen: (id: string) => void;
}

export function Gallery({ collection: { items, stickersOn }, personas, onOpen }: GalleryProps) {
  const [{ search, kind, show }, setFilters] = useQueryStates(FILTERS);

  function matches(item: Item) {
    const sendable = ["ready", "limited"].includes(stateOf(item, stickersOn).code);
    const shown = {
      all: true,
      sendable,
      blocked: !sendable,
      unlabelled: !(item.emotion && item.description),
    };
    const words = [
      titleOf(item),
      item.emotion || item.platformTag,
      item.description || item.platformDescription,
    ];
    return shown[show] && words.join(" ").toLowerCase().includes(search.trim().toLowerCase());
  }

  const groups = GROUPS.filter(({ value }) => kind === "all" || kind === value)
    .map((group) => ({ ...group, found: items.filter((item) => group.holds(item) && matches(item)) }))
    .filter(({ found }) => found.length > 0);

  return (
    <>
      <search className="grid grid-cols-2 gap-2 sm:grid-cols-[minmax(0,20rem)_11rem_11rem]">
        <Input
          type="search"
          aria-label="Search stickers"
          placeholder="Search names and labels"
          className="max-sm:col-span-2"
          value={search}
          onChange={(event) => setFilters({ search: event.target.value })}
        />
        <Select
          aria-label="Kind"
          options={KINDS}
          value={kind}
          onValueChange={(kind) => setFilters({ kind })}
        />
        <Select
          aria-label="State"
          options={SHOWN}
          value={show}
          onValueChange={(show) => setFilters({ show })}
        />
      </search>
      {groups.map(({ value, label, found }) => (
        <section key={value} aria-label={label} className="space-y-3">
          <h2 className="font-semibold">
            {label}{" "}
            <span className="ml-1 font-normal text-muted-foreground tabular-nums">{found.length}</span>
          </h2>
          <ul className="grid grid-cols-[repeat(auto-fill,minmax(9.5rem,1fr))] gap-3 sm:grid-cols-[repeat(auto-fill,minmax(12rem,1fr))]">
            {found.map((item) => (
              <GalleryCard
                key={item.id}
                item={item}
                state={stateOf(item, stickersOn)}
                personas={personas}
                onOpen={() => onOpen(item.id)}
              />
            ))}
          </ul>
        </section>
      ))}
      {groups.length === 0 && (
        <EmptyState
          icon={SearchX}
          title="Nothing matches"
          action={<Button onClick={() => setFilters(null)}>Show everything</Button>}
        />
      )}
    </>
  );
}
