import { X } from "lucide-react";
import { Button } from "@/app/_components/ui/button.tsx";
import { Input } from "@/app/_components/ui/input.tsx";
import { Select } from "@/app/_components/ui/select.tsx";
import { GROUPINGS, PERIODS, PURSES } from "@/server/usage/usage-schema.ts";
import type { UsageFilters } from "./use-usage-filters.ts";
import { GROUPING_NAMES, PERIOD_NAMES, PURPOSE_NAMES, purseName, type Report } from "./wording.ts";

const ANY = "any";

interface Props {
  filters: UsageFilters;
  report: Report | undefined;
}

export function FilterBar({ filters, report }: Props) {
  const { set, scope, spaces = [] } = filters;
  const today = new Date().toISOString().slice(0, 10);
  const shownDays = { from: report?.from ?? today, to: report?.to ?? today };
  return (
    <div className="mb-4 space-y-2">
      <div className="grid grid-cols-2 gap-2 sm:flex sm:flex-wrap sm:*:w-44">
        <Select
          aria-label="Period"
          className={filters.period === "custom" ? "col-span-2" : undefined}
          value={filters.period}
          onValueChange={(period) =>
            set({ period, ...(period === "custom" ? shownDays : { from: null, to: null }) })
          }
          options={PERIODS.map((value) => ({ value, label: PERIOD_NAMES[value] }))}
        />
        {filters.period === "custom" && (
          <>
            <Day name="from" label="First day" filters={filters} />
            <Day name="to" label="Last day" filters={filters} />
          </>
        )}
        {filters.isOwner && (
          <Select
            aria-label="Servers"
            value={scope === "all" ? ANY : filters.space?.id}
            onValueChange={(server) => set(server === ANY ? { scope: "all" } : { scope: "server", server })}
            options={[
              { value: ANY, label: "All servers" },
              ...spaces.map(({ id, name }) => ({ value: id, label: name })),
            ]}
          />
        )}
        <Select
          aria-label="Whose key"
          value={filters.key ?? ANY}
          onValueChange={(key) => set({ key: key === ANY ? null : key })}
          options={[
            { value: ANY, label: "Any key" },
            ...PURSES.map((value) => ({ value, label: `Only ${purseName(value, filters)}` })),
          ]}
        />
        <Select
          aria-label="Split by"
          value={filters.by}
          onValueChange={(by) => set({ by })}
          options={GROUPINGS.filter((by) => by !== "server" || scope === "all").map((value) => ({
            value,
            label: `By ${GROUPING_NAMES[value].toLowerCase()}`,
          }))}
        />
      </div>
      <Chosen filters={filters} report={report} />
    </div>
  );
}

function Day({ name, label, filters }: { name: "from" | "to"; label: string; filters: UsageFilters }) {
  return (
    <Input
      type="date"
      aria-label={label}
      value={filters[name] ?? ""}
      // A date changes with each digit that is typed, and those are not steps to go back through.
      onChange={({ target }) => filters.set({ [name]: target.value || null }, { history: "replace" })}
    />
  );
}

function Chosen({ filters, report }: Props) {
  const names = {
    persona: filters.persona && (report?.filterNames.persona ?? "the chosen one"),
    person: filters.person && (report?.filterNames.person ?? "the chosen one"),
    model: filters.model,
    purpose: filters.purpose && PURPOSE_NAMES[filters.purpose],
  };
  const chosen = (["persona", "model", "person", "purpose"] as const).filter((by) => names[by]);
  if (chosen.length === 0) return null;
  return (
    <div className="flex flex-wrap gap-2">
      {chosen.map((by) => (
        <Button key={by} size="sm" className="max-w-full" onClick={() => filters.set({ [by]: null })}>
          <span className="sr-only">Remove the filter</span>
          <span className="text-muted-foreground">{GROUPING_NAMES[by]}:</span>
          <span className="truncate">{names[by]}</span>
          <X />
        </Button>
      ))}
    </div>
  );
}
